//! A game that is a graph, laid out with its moves running down.

use coldmap_core::Outcome;
use coldmap_rules::Graph;
use coldmap_solve::Board;
use rust_sugiyama::configure::{Config, RankingType};
use serde::Serialize;

use super::{
    reply::Reply,
    shelf::{GameRequest, Shelf},
};
use crate::{Error, Result, context::Call};

/// Of a larger graph, only the positions nearest to the first are drawn.
const MOST_NODES: usize = 120;
/// More moves than this get a rough layout, since a thorough one could take a minute.
const FEW_MOVES: usize = 200;
/// A name is cut to so many characters.
const LONGEST_NAME: usize = 18;

#[derive(Serialize)]
struct GraphReport<'a> {
    nodes: Vec<Node<'a>>,
    /// How many positions the whole graph has.
    total: usize,
}

#[derive(Serialize)]
struct Node<'a> {
    name: &'a str,
    label: String,
    outcome: Outcome,
    value: Option<u32>,
    /// The numbers of those options that are drawn.
    options: Vec<usize>,
    /// Whether it has others too.
    has_more: bool,
    /// Its centre and width, in characters.
    at: [f64; 2],
    width: f64,
}

/// Positions in the order of their distance from the first, and then those that it does not reach.
fn nearest(graph: &Graph) -> Vec<usize> {
    let (mut chosen, mut next) = (vec![graph.first], 0);
    let mut others = 0..graph.names.len();
    while chosen.len() < MOST_NODES.min(graph.names.len()) {
        let found = match chosen.get(next) {
            Some(&from) => graph.options[from]
                .iter()
                .copied()
                .find(|it| !chosen.contains(it)),
            None => others.find(|it| !chosen.contains(it)),
        };
        next += usize::from(found.is_none());
        chosen.extend(found);
    }
    chosen
}

fn lay_out(nodes: &mut [Node]) {
    let sizes: Vec<_> = (0..).zip(nodes.iter().map(|it| (it.width, 4.0))).collect();
    let mut moves = Vec::new();
    for (from, node) in nodes.iter().enumerate() {
        // One of two opposite moves is enough to keep their ends near each other.
        let is_needed = |to: &&usize| **to > from || !nodes[**to].options.contains(&from);
        let needed = node.options.iter().filter(is_needed);
        moves.extend(needed.map(|&to| (from as u32, to as u32)));
    }
    let is_thorough = moves.len() <= FEW_MOVES;
    let config = Config {
        vertex_spacing: 2.0,
        dummy_vertices: is_thorough,
        transpose: is_thorough,
        ranking_type: match is_thorough {
            true => RankingType::MinimizeEdgeLength,
            false => RankingType::Up,
        },
        ..Config::default()
    };
    let mut left = 0.0;
    for (part, ..) in rust_sugiyama::from_vertices_and_edges(&sizes, &moves, &config) {
        let edge = |side: f64| {
            let each = part
                .iter()
                .map(|(node, (x, _))| side * x + nodes[*node].width / 2.0);
            side * each.fold(f64::MIN, f64::max)
        };
        let (least, most) = (edge(-1.0), edge(1.0));
        for &(node, (x, y)) in &part {
            nodes[node].at = [left + x - least, y.abs()];
        }
        left += most - least + 3.0;
    }
}

pub(super) fn graph(call: &Call, shelf: &Shelf, asked: &GameRequest) -> Result<Reply> {
    let game = shelf.game(call, asked)?;
    let piles = || Error::input("this game has piles, and no graph", "draw its map");
    let graph = game.rules().graph.as_ref().ok_or_else(piles)?;
    let table = (game.solver).table(&Board::up_to(&[graph.names.len() as i64 - 1]))?;
    let chosen = nearest(graph);
    let node = |&position: &usize| {
        let entry = table
            .get(&[position as i64])
            .expect("a graph has no domain");
        let number = |to: &usize| chosen.iter().position(|it| it == to);
        let options: Vec<usize> = graph.options[position].iter().filter_map(number).collect();
        let name = graph.names[position].as_str();
        let mut label: String = name.chars().take(LONGEST_NAME).collect();
        label.extend((label.len() < name.len()).then_some('…'));
        Node {
            name,
            outcome: entry.outcome,
            value: entry.value,
            has_more: options.len() < graph.options[position].len(),
            options,
            at: [0.0; 2],
            width: label.chars().count().max(4) as f64 + 2.0,
            label,
        }
    };
    let mut nodes: Vec<Node> = chosen.iter().map(node).collect();
    lay_out(&mut nodes);
    let total = graph.names.len();
    Reply::of(GraphReport { nodes, total })
}
