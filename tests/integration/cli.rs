//! The subcommands and flags.

use crate::common::{PATIENCE, otrera, stdout};

fn last_line(command: &mut assert_cmd::Command) -> String {
    stdout(command).lines().last().unwrap().to_owned()
}

#[test]
fn perft_takes_every_form_of_position() {
    assert_eq!(last_line(&mut otrera(&["perft", "2"])), "4307152");
    assert_eq!(last_line(&mut otrera(&["perft", "1", "8"])), "1232");
    assert_eq!(last_line(&mut otrera(&["perft", "2", "4x5"])), "18704");
    assert_eq!(last_line(&mut otrera(&["perft", "3", "1qq1/q2q/Q2Q/1QQ1 w"])), "139500");
    assert_eq!(last_line(&mut otrera(&["perft", "0", "cross"])), "1");
}

#[test]
fn bench_counts_the_same_nodes_on_every_path() {
    let nodes = ["scalar", "avx2", "avx512"].map(|path| {
        // The scalar path is slow, and shares the machine with other tests.
        let line = last_line(otrera(&["bench"]).env("OTRERA_SIMD", path).timeout(10 * PATIENCE));
        line.split_once(" nodes ").unwrap().0.parse::<u64>().unwrap()
    });
    assert_eq!(nodes, [nodes[0]; 3]);
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = stdout(&mut otrera(&["completions", shell]));
        assert!(script.contains("analyze") && script.contains("resume"), "{shell}");
    }
}

#[test]
fn bad_usage_exits_with_2_and_names_the_cause() {
    for (args, cause) in [
        (&["--threads", "0"][..], "from 1 to 512"),
        (&["--hash", "-1"], "whole number"),
        (&["--movetime", "soon"], "whole number"),
        (&["perft", "1", "30"], "from 4 to 25"),
        (&["perft", "1", "Q2/2 w"], "rank 1 has 2 squares"),
    ] {
        let stderr = otrera(args).assert().code(2).get_output().stderr.clone();
        assert!(String::from_utf8(stderr).unwrap().contains(cause), "{args:?}");
    }
    otrera(&["bench"]).env("OTRERA_SIMD", "mmx").assert().code(2);
}
