"""Trains Otrera's networks. docs/training.md is the manual."""
