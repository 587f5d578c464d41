//! Runs the examples in `protocol.md`.

const MANUAL: &str = include_str!("../../protocol.md");
const FLAGS: [&str; 4] = ["--threads", "1", "--nodes", "20000"];

fn blocks(language: &str) -> Vec<String> {
    let manual = MANUAL.replace("\r\n", "\n");
    let fence = format!("```{language}\n");
    let blocks: Vec<String> =
        manual.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0.into()).collect();
    assert!(!blocks.is_empty(), "no example in {language}");
    blocks
}

/// Each block's commands, with the replies that it shows.
fn examples(language: &str) -> Vec<Vec<(String, String)>> {
    let exchange = |text: &str| text.trim_end().split_once('\n').map(|(sent, reply)| (sent.into(), reply.into()));
    blocks(language).iter().map(|block| block.split("\n\n").map(|text| exchange(text).unwrap()).collect()).collect()
}

fn output(args: &[&str], input: String) -> String {
    let output =
        crate::common::otrera(args).args(FLAGS).write_stdin(input).assert().success().get_output().stdout.clone();
    String::from_utf8(output).unwrap()
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == text };
    text.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).filter_map(|i| rest.get(i..)).any(|end| fits(tail, end)))
}

#[test]
fn every_example_gets_the_reply_shown() {
    let staged = examples("staged").into_iter().map(|example| (example, &["gtp", "-config", "a", "-model", "b"][..]));
    for (example, args) in examples("gtp").into_iter().map(|example| (example, &[][..])).chain(staged) {
        let output = output(args, example.iter().map(|(command, _)| format!("{command}\n")).collect());
        let replies: Vec<&str> = output.split_terminator("\n\n").map(str::trim_end).collect();
        assert_eq!(replies.len(), example.len(), "{example:?}");
        for ((command, shown), reply) in example.iter().zip(replies) {
            assert!(fits(shown, &reply.replace(" \n", "\n")), "{command}\nshown:\n{shown}\nreceived:\n{reply}");
        }
    }
}

#[test]
fn every_other_dialect_says_what_is_shown() {
    for block in ["uci", "ugi", "botzone", "sau"].into_iter().flat_map(blocks) {
        let (sent, shown): (Vec<&str>, Vec<&str>) =
            block.split_inclusive('\n').partition(|line| line.starts_with("> "));
        let received = output(&[], sent.iter().map(|line| &line[2..]).collect());
        assert!(fits(&shown.concat(), &received), "{block}\nreceived:\n{received}");
    }
}

#[test]
fn every_command_has_a_heading_and_an_example() {
    let sent: Vec<String> = examples("gtp").into_iter().flatten().map(|(command, _)| command).collect();
    for name in crate::common::replies(&FLAGS, "list_commands")[0][2..].lines() {
        assert!(MANUAL.lines().any(|line| line.starts_with("###") && line.contains(&format!("`{name}"))), "{name}");
        assert!(sent.iter().any(|command| command.split(' ').next() == Some(name)), "{name}");
    }
}
