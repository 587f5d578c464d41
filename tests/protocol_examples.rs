//! Runs the examples in `protocol.md`.

mod common;

const MANUAL: &str = include_str!("../protocol.md");
const FLAGS: [&str; 4] = ["--threads", "1", "--nodes", "20000"];

/// Each block's commands, with the replies that it shows.
fn examples() -> Vec<Vec<(String, String)>> {
    let manual = MANUAL.replace("\r\n", "\n");
    let exchange = |text: &str| text.trim_end().split_once('\n').map(|(sent, reply)| (sent.into(), reply.into()));
    let blocks = manual.split("```gtp\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    blocks.map(|block| block.split("\n\n").map(|text| exchange(text).unwrap()).collect()).collect()
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == text };
    text.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).filter_map(|i| rest.get(i..)).any(|end| fits(tail, end)))
}

#[test]
fn every_example_gets_the_reply_shown() {
    for example in examples() {
        let input: String = example.iter().map(|(command, _)| format!("{command}\n")).collect();
        let replies = common::replies(&FLAGS, input);
        assert_eq!(replies.len(), example.len(), "{example:?}");
        for ((command, shown), reply) in example.iter().zip(replies) {
            assert!(fits(shown, &reply.replace(" \n", "\n")), "{command}\nshown:\n{shown}\nreceived:\n{reply}");
        }
    }
}

#[test]
fn every_command_has_a_heading_and_an_example() {
    let sent: Vec<String> = examples().into_iter().flatten().map(|(command, _)| command).collect();
    for name in common::replies(&FLAGS, "list_commands")[0][2..].lines() {
        assert!(MANUAL.lines().any(|line| line.starts_with("###") && line.contains(&format!("`{name}"))), "{name}");
        assert!(sent.iter().any(|command| command.split(' ').next() == Some(name)), "{name}");
    }
}
