//! The progress bar of a long run. It is drawn only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// `done` is what an earlier run did, and does not count towards the speed.
pub fn bar(done: u64, total: u64, message: &str) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(total).with_style(style).with_message(message.to_owned()).with_position(done);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_secs(1));
    Ok(bar)
}
