//! The course of a game as SVG: White's chance of a win above White's expected margin.

use std::fmt::Write;

const WIDTH: f64 = 900.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 70.0;
const PANEL_HEIGHT: f64 = 190.0;
const PANEL_GAP: f64 = 60.0;

const STYLE: &str = "text{font:13px sans-serif;fill:#333}.title{font-size:17px}.grid{stroke:#ddd}.even{stroke:#888}\
    .course{fill:none;stroke:#1f5fa8;stroke-width:2;stroke-linejoin:round}.lead{fill:#1f5fa8;opacity:.15}\
    .proved{fill:#e6f2e6}.turn{fill:#c0392b}";

/// White's chance and margin after some plies.
pub struct Point {
    pub chance: Option<f64>,
    pub margin: f64,
    /// For a move that is to stand out.
    pub label: Option<String>,
}

pub struct Graph {
    pub title: String,
    /// One for the start, and one after each move.
    pub points: Vec<Point>,
    /// The plies after which the result is proved.
    pub proved_from: Option<usize>,
}

/// One quantity, from -1 at the bottom to 1 at the top.
struct Panel {
    caption: &'static str,
    heights: Vec<f64>,
    /// From the bottom up, evenly spaced.
    ticks: [String; 5],
}

impl Graph {
    pub fn svg(&self) -> String {
        let panels: Vec<Panel> = self.chances().into_iter().chain([self.margins()]).collect();
        let height = TOP + panels.len() as f64 * (PANEL_HEIGHT + PANEL_GAP) - 15.0;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">"#
        );
        let mut add = |element: String| _ = write!(svg, "\n{element}");
        add(format!(r#"<style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>"#));
        add(format!(r#"<text class="title" x="{LEFT}" y="28">{}</text>"#, escape(&self.title)));
        for (place, panel) in panels.iter().enumerate() {
            self.draw(panel, TOP + place as f64 * (PANEL_HEIGHT + PANEL_GAP), place == 0, &mut add);
        }
        add(text((LEFT + RIGHT) / 2.0, height - 8.0, "middle", "Moves played"));
        svg + "\n</svg>\n"
    }

    /// A board that the networks do not serve has none.
    fn chances(&self) -> Option<Panel> {
        let heights = self.points.iter().map(|point| Some(2.0 * point.chance? - 1.0)).collect::<Option<_>>()?;
        let ticks = [0, 25, 50, 75, 100].map(|percent| format!("{percent}%"));
        Some(Panel { caption: "White's chance of a win", heights, ticks })
    }

    fn margins(&self) -> Panel {
        let widest = self.points.iter().map(|point| point.margin.abs()).fold(4.0, f64::max);
        let step = (widest / 2.0).ceil();
        let heights = self.points.iter().map(|point| point.margin / (2.0 * step)).collect();
        let ticks = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| (steps * step).to_string());
        Panel { caption: "White's expected margin, in moves", heights, ticks }
    }

    fn draw(&self, panel: &Panel, top: f64, has_labels: bool, add: &mut impl FnMut(String)) {
        let plies = self.points.len().saturating_sub(1).max(1);
        let x = |ply: usize| LEFT + (RIGHT - LEFT) * ply as f64 / plies as f64;
        let y = |height: f64| top + PANEL_HEIGHT * (1.0 - height) / 2.0;
        add(text(LEFT, top - 10.0, "start", panel.caption));
        if let Some(start) = self.proved_from.map(x) {
            let width = RIGHT - start;
            add(format!(
                r#"<rect class="proved" x="{start:.1}" y="{top}" width="{width:.1}" height="{PANEL_HEIGHT}"/>"#
            ));
            add(text(RIGHT, top - 10.0, "end", "Shaded: proved"));
        }
        for (tick, height) in panel.ticks.iter().zip([-1.0, -0.5, 0.0, 0.5, 1.0]) {
            let (class, level) = (if height == 0.0 { "even" } else { "grid" }, y(height));
            add(format!(r#"<path class="{class}" d="M{LEFT} {level}H{RIGHT}"/>"#));
            add(text(LEFT - 8.0, level + 4.0, "end", tick));
        }
        for ply in (0..=plies).step_by(plies.div_ceil(100) * if plies > 20 { 5 } else { 1 }) {
            add(text(x(ply), y(-1.0) + 18.0, "middle", &ply.to_string()));
        }
        let course = panel.heights.iter().enumerate().map(|(ply, &height)| format!("{:.1},{:.1} ", x(ply), y(height)));
        let (course, even): (String, _) = (course.collect(), y(0.0));
        add(format!(r#"<polygon class="lead" points="{LEFT},{even} {course}{RIGHT},{even}"/>"#));
        add(format!(r#"<polyline class="course" points="{course}"/>"#));
        let mut last_labelled = f64::MIN;
        for (ply, (point, &height)) in self.points.iter().zip(&panel.heights).enumerate() {
            let Some(label) = &point.label else { continue };
            let (across, down, title) = (x(ply), y(height), escape(label));
            add(format!(
                r#"<circle class="turn" cx="{across:.1}" cy="{down:.1}" r="4"><title>{title}</title></circle>"#
            ));
            // A label that would cover the one before is left to the tooltip.
            if has_labels && across - last_labelled > 120.0 {
                let below = height > 0.8 || (-0.8..0.0).contains(&height);
                add(text(
                    across.clamp(LEFT + 60.0, RIGHT - 40.0),
                    down + if below { 20.0 } else { -10.0 },
                    "middle",
                    label,
                ));
                last_labelled = across;
            }
        }
    }
}

fn text(x: f64, y: f64, anchor: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(content))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}
