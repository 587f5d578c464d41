//! One player's summary, for people and for programs. `docs/analysis.md` lists the keys.

use serde_json::{Map, Value, json};

use crate::engine::analysis::json::{move_review, rounded};
use crate::engine::analysis::summary::{Opening, PHASES, PlayerSummary, Results};
use crate::game::{Colour, Move};

pub fn text(player: &PlayerSummary) -> String {
    let score = |results: Results| match results.games - results.wins - results.losses {
        0 => format!("won {} of {}", results.wins, results.games),
        open => format!("won {} of {}, {open} with no result", results.wins, results.games),
    };
    let [white, black] = player.results.map(score);
    let [mistakes, blunders] = per_game(player);
    let mut lines = vec![
        format!("{:.60}\n  As white {white}; as black {black}", player.name),
        format!("  In a game: mistakes (?) {mistakes:.1}, blunders (??) {blunders:.1}"),
        "  Mean loss   Moves  Chance  Margin".to_owned(),
    ];
    for ((phase, _), losses) in PHASES.iter().zip(player.losses) {
        let chance = losses.mean_chance().map(|chance| format!("{:.1}%", 100.0 * chance)).unwrap_or_default();
        let margin = losses.mean_margin().map(|margin| format!("{margin:.2}")).unwrap_or_default();
        lines.push(format!("    {phase:8}{:>7}{chance:>8}{margin:>8}", losses.moves).trim_end().to_owned());
    }
    lines.push("  Commonest openings".to_owned());
    for Opening { colour, moves, results } in player.commonest_openings() {
        let moves: Vec<String> = moves.iter().map(Move::to_string).collect();
        lines.push(format!("    {} as {colour}: {}", moves.join(" "), score(*results)));
    }
    lines.extend(player.worst_moves.first().map(|_| "  Worst moves".to_owned()));
    lines.extend(
        player.worst_moves.iter().map(|((file, game), worst)| format!("    {file}, game {game}: {}", worst.account())),
    );
    lines.join("\n") + "\n"
}

pub fn json(player: &PlayerSummary) -> String {
    let results = |results: Results| json!({ "games": results.games, "wins": results.wins, "losses": results.losses });
    let losses = PHASES.iter().zip(player.losses).map(|(&(phase, _), losses)| {
        let (chance, margin) = (losses.mean_chance().map(rounded), losses.mean_margin().map(rounded));
        (phase.to_owned(), json!({ "moves": losses.moves, "win_probability": chance, "margin": margin }))
    });
    let openings = player.commonest_openings().into_iter().map(
        |opening| json!({ "colour": opening.colour, "moves": opening.moves, "results": results(opening.results) }),
    );
    let worst = player.worst_moves.iter().map(|((file, game), worst)| {
        let mut object = move_review(worst);
        (object["file"], object["game"]) = (json!(file), json!(game));
        object
    });
    let [mistakes, blunders] = per_game(player).map(rounded);
    let object = json!({
        "player": player.name,
        "games": player.games(),
        "white": results(player.results[Colour::White.index()]),
        "black": results(player.results[Colour::Black.index()]),
        "mean_loss": losses.collect::<Map<_, _>>(),
        "mistakes_per_game": mistakes,
        "blunders_per_game": blunders,
        "openings": openings.collect::<Value>(),
        "worst_moves": worst.collect::<Value>(),
    });
    object.to_string()
}

fn per_game(player: &PlayerSummary) -> [f64; 2] {
    [player.mistakes, player.blunders].map(|count| f64::from(count) / f64::from(player.games()))
}
