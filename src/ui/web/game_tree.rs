//! A record as numbered nodes, which the page can step through and ask to have changed.

use serde::{Deserialize, Serialize};

use super::error::{ApiError, Result};
use crate::engine::analysis::{self, MoveReview};
use crate::game::{Colour, Move, Position};
use crate::record::{Node, Properties, Record};

const MAX_NODES: usize = 10_000;

/// Node 0 is the start, and has the record's tags. A node's first child goes on with its line.
#[derive(Serialize)]
#[serde(transparent)]
pub struct GameTree(Vec<Branch>);

#[derive(Serialize)]
struct Branch {
    parent: Option<usize>,
    children: Vec<usize>,
    /// A node may hold only a comment.
    play: Option<(Colour, Move)>,
    #[serde(rename = "fen")]
    position: Position,
    #[serde(flatten, serialize_with = "comment_and_mark")]
    properties: Properties,
    /// To be written into the record.
    #[serde(skip)]
    review: Option<MoveReview>,
}

fn comment_and_mark<S: serde::Serializer>(
    properties: &Properties,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    let comment = properties.texts(Properties::COMMENT).collect::<Vec<_>>().join("\n");
    serializer.collect_map([("comment", comment), ("mark", analysis::mark_of(properties).to_string())])
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// Each in turn, following the tree as far as it has them.
    Play(Vec<Move>),
    Comment(String),
    /// The node, and all after it.
    Delete,
    /// Makes the node part of the main line.
    Promote,
}

impl GameTree {
    pub fn of(record: &Record) -> Result<GameTree> {
        let (position, properties) = (record.start, record.tags.clone());
        let root = Branch { parent: None, children: Vec::new(), play: None, position, properties, review: None };
        let mut tree = GameTree(vec![root]);
        tree.graft(0, &record.line)?;
        Ok(tree)
    }

    fn graft(&mut self, mut parent: usize, line: &[Node]) -> Result<()> {
        for node in line {
            let added = self.add(parent, node.play, node.properties.clone())?;
            node.variations.iter().try_for_each(|variation| self.graft(parent, variation))?;
            parent = added;
        }
        Ok(())
    }

    fn add(&mut self, parent: usize, play: Option<(Colour, Move)>, properties: Properties) -> Result<usize> {
        let (number, mut position) = (self.0.len(), self.0[parent].position);
        if number > MAX_NODES {
            return Err(ApiError::invalid(format!("with its variations, the game has more than {MAX_NODES} moves")));
        }
        if let Some((colour, mv)) = play {
            let illegal = |cause| ApiError::illegal(mv, cause);
            position = position.with_turn(colour).play(mv).map_err(illegal)?;
        }
        let position = position.with_turn(properties.turn().unwrap_or(position.turn()));
        self.0.push(Branch { parent: Some(parent), children: Vec::new(), play, position, properties, review: None });
        self.0[parent].children.push(number);
        Ok(number)
    }

    pub fn record(&self) -> Record {
        let root = &self.0[0];
        Record { start: root.position, tags: root.properties.clone(), line: self.line(&root.children) }
    }

    /// The line that begins with the first of `choices`, with the others as its variations.
    fn line<'a>(&'a self, mut choices: &'a [usize]) -> Vec<Node> {
        let mut line = Vec::new();
        while let [first, others @ ..] = choices {
            let Branch { play, properties, children, review, .. } = &self.0[*first];
            let variations = others.iter().map(|&other| self.variation(other, choices)).collect();
            let mut node = Node { play: *play, properties: properties.clone(), variations };
            review.iter().for_each(|review| analysis::annotate_move(&mut node, review));
            line.push(node);
            choices = children;
        }
        line
    }

    /// A review's better move is not added to it if that is among its `siblings` already.
    fn variation(&self, first: usize, siblings: &[usize]) -> Vec<Node> {
        let mut line = self.line(&[first]);
        let is_new = |better: &Node| siblings.iter().all(|&sibling| self.0[sibling].play != better.play);
        line[0].variations.retain(|better| better.first().is_some_and(is_new));
        line
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn set_review(&mut self, at: usize, review: MoveReview) -> Result<()> {
        let branch = self.0.get_mut(at).filter(|branch| branch.play == Some((review.colour, review.mv)));
        let branch = branch.ok_or_else(|| ApiError::invalid(format!("node {at} is not the move {}", review.mv)))?;
        branch.review = Some(review);
        Ok(())
    }

    /// For each node, its number in the tree that writing and reading this one gave. A deleted node has none.
    pub fn numbers_in(&self, reread: &GameTree) -> Vec<Option<usize>> {
        let (mut numbers, mut pairs) = (vec![None; self.len()], vec![(0, 0)]);
        while let Some((own, other)) = pairs.pop() {
            numbers[own] = Some(other);
            pairs.extend(self.0[own].children.iter().copied().zip(reread.0[other].children.iter().copied()));
        }
        numbers
    }

    /// Gives the node at which the reader then stands.
    pub fn edit(&mut self, mut at: usize, edit: Edit) -> Result<usize> {
        let parent = self.0.get(at).ok_or_else(|| ApiError::missing("node"))?.parent;
        match edit {
            Edit::Play(moves) => {
                for mv in moves {
                    let play = Some((self.0[at].position.turn(), mv));
                    let known = self.0[at].children.iter().copied().find(|&child| self.0[child].play == play);
                    at = known.map_or_else(|| self.add(at, play, Properties::default()), Ok)?;
                }
            }
            Edit::Comment(text) => {
                self.0[at].properties.remove(Properties::COMMENT);
                self.0[at].properties.remark(&text);
            }
            Edit::Delete => {
                let parent = parent.ok_or_else(|| ApiError::invalid("the start cannot be deleted"))?;
                self.0[parent].children.retain(|&child| child != at);
                at = parent;
            }
            Edit::Promote => {
                let mut node = 0;
                for choice in self.path(at) {
                    self.0[node].children[..=choice].rotate_right(1);
                    node = self.0[node].children[0];
                }
            }
        }
        Ok(at)
    }

    /// Which child is taken at each step from the start. Unlike a number, it outlasts writing and reading.
    pub fn path(&self, mut node: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(parent) = self.0[node].parent {
            path.extend(self.0[parent].children.iter().position(|&child| child == node));
            node = parent;
        }
        path.reverse();
        path
    }

    /// As far as the path leads.
    pub fn follow(&self, path: &[usize]) -> usize {
        let reached = path.iter().try_fold(0, |node, &choice| self.0[node].children.get(choice).copied().ok_or(node));
        reached.unwrap_or_else(|node| node)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Source, sgf};

    const GAME: &str = "(;GM[18]SZ[10]XY[kept];W[djddgd]ZZ[too](;B[jdieif];W[gjgehe])(;B[adbdcd]C[an aside]))";

    fn read(text: &str) -> Record {
        Source::read(text.as_bytes()).unwrap().first_game().unwrap().record
    }

    fn moves(text: &str) -> Vec<Move> {
        text.split(' ').map(|mv| mv.parse().unwrap()).collect()
    }

    #[test]
    fn a_tree_gives_back_its_record() {
        assert_eq!(GameTree::of(&read(GAME)).unwrap().record(), read(GAME));
    }

    #[test]
    fn edits_outlast_writing_and_reading() {
        let mut tree = GameTree::of(&read(GAME)).unwrap();
        let at = tree.edit(0, Edit::Play(moves("d1-d7/g7 a7-b7/c7 a4-b4/c4"))).unwrap();
        assert_eq!(tree.path(at), [0, 1, 0]);
        tree.edit(at, Edit::Comment("a ] and a \\".into())).unwrap();
        tree.edit(at, Edit::Promote).unwrap();
        assert_eq!(tree.edit(tree.follow(&[0, 1, 0]), Edit::Delete).unwrap(), tree.follow(&[0, 1]));
        let expected =
            r"(;GM[18]SZ[10]XY[kept];W[djddgd]ZZ[too](;B[adbdcd]C[an aside];W[agbgcg]C[a \] and a \\])(;B[jdieif]))";
        assert_eq!(read(&sgf::write(&tree.record())), read(expected));
    }

    #[test]
    fn an_impossible_edit_is_refused() {
        let mut tree = GameTree::of(&read(GAME)).unwrap();
        for (at, edit) in [(0, Edit::Delete), (5, Edit::Promote), (1, Edit::Play(moves("a4-b4/c4")))] {
            assert!(tree.edit(at, edit).is_err());
        }
    }
}
