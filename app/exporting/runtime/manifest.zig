//! All that this program knows of its game. `manifest.py` writes it.

const std = @import("std");
const call = @import("call.zig");
const Text = call.Text;
const Names = []const Text;

pub const game: Game = @import("game.zon");

const Game = struct {
    name: Text,
    version: i64,
    /// Its entry in the reply to `games`.
    listing: Text,
    deadline: f64,
    starts_matter: bool,
    /// The first is the state.
    records: []const []const Field,
    state_bytes: usize,
    directions: []const struct { name: Text, x: i64, y: i64 },
    verbs: []const struct { name: Text, things: Text },
    events: []const struct { name: Text, parts: []const Part, list: Text },
    rolls: []const struct { name: Text, words: Text },
    bonuses: Names,
    faults: Names,
    scenarios: []const Scenario,
    policies: []const Policy,
    fielding: ?Fielding,
    /// Whether it answers the calls of `board.zig`.
    has_board: bool,
};

/// Compressed bytes.
pub const Blob = struct {
    start: usize,
    end: usize,
    size: usize,

    pub fn inflated(blob: Blob) call.Error![]align(16) u8 {
        var source: std.Io.Reader = .fixed(@embedFile("blobs.bin")[blob.start..blob.end]);
        var window: [std.compress.flate.max_window_len]u8 = undefined;
        var inflating: std.compress.flate.Decompress = .init(&source, .raw, &window);
        const bytes = try call.zeros(u8, blob.size);
        inflating.reader.readSliceAll(bytes) catch return call.refuseWith("", "the exported game is damaged");
        return bytes;
    }
};

/// One that a saved fight holds.
pub const Field = struct {
    name: Text,
    kind: enum { flag, number, long, name, names, reference, space, record },
    offset: usize,
    /// Of one item.
    size: usize,
    /// 0 unless it is an array.
    length: usize = 0,
    /// Where its record says how many items are in use.
    count_at: ?usize = null,
    keyed_by: Text = "",
    refers_to: Text = "",
    low: i64 = 0,
    high: i64 = 0,
    default: i64 = 0,
    labels: Names = &.{},
    record: usize = 0,
    added: bool = false,
};

/// Of an event's sentence: some words, and then a blank.
pub const Part = struct {
    words: Text,
    blank: enum { none, unit, target, amount, against, s, thing },
    list: Text,
    signed: bool,
};
pub const List = struct { name: Text, items: Names };
pub const Member = struct { id: Text, name: Text, side: u1 };

pub const Scenario = struct {
    name: Text,
    /// As a saved fight of this `format` has it.
    saved: Text,
    format: i64,
    setup: Blob,
    members: []const Member,
    lists: []const List,
    /// The lines of `plain`.
    plain: Blob,
    bots: []const Bot,
};

pub const Bot = struct {
    name: Text,
    exploits: bool,
    /// Without one it plays as `plain` does, or at random.
    policy: ?usize,
    is_random: bool = false,
    sharpness: f64 = 1,
    simulations: i64 = 0,
    is_level: bool = false,
    lapse: f64 = 0,
    presses: bool = false,
    /// When the round and the unit's number add up to an even number, and to an odd one.
    shunned: [2]Names = .{ &.{}, &.{} },
    /// The policy that gives the chance of winning.
    judge: ?usize,
};

pub const Policy = struct {
    sees_entities: bool,
    width: i64,
    /// Each holds the first bytes of all its floats, then the second bytes, and so on, which compresses better.
    weights: Blob,
    critic: Blob,
    lead_weight: f64,
    chance: []const f64,
};

/// What it takes to make a scenario of the caller's units and map.
pub const Fielding = struct {
    /// Its units and its map are replaced.
    base: Scenario,
    /// The keys of `base` that must stay as they are.
    fixed: Names,
    most_units: usize,
    map: ?Map,
    /// A piece is one unit's record, and then its item of each of these arrays in the setup.
    arrays: []const struct { offset: usize, size: usize },
    companion_of_at: usize,
    /// The places in a piece that depend on who else takes part. With a length, each is an array keyed by that list.
    links: []const struct { at: usize, list: Text, length: usize },
    entries: []const Entry,
    numbers: Names,
    /// That a unit can have.
    known_keys: Names,
    builds: []const struct { name: Text, keys: Text },
    unit_keys: []const Field,
    setup_keys: []const Field,
    stocked: Names,
    banned: [2]Names,
};

/// A unit that was prepared when the game was exported.
pub const Entry = struct {
    keys: Text,
    spellings: Names,
    sides: [2]bool,
    /// For each side that it can be on, its own piece and then its companions'.
    pieces: Blob,
    /// That the game gives it if it has none.
    name: Text,
    companions: Names,
    lists: []const List,
    numbers: []const struct { key: Text, low: i64, high: i64, places: []const usize, needed: bool },
};

pub const Map = struct {
    usual: Text,
    tiles: []const Tile,
    /// In the setup, if the game is played on one.
    battle_map_at: ?usize,
};

pub const Tile = struct { symbol: Text, name: Text, solid: bool, slow: bool, cover: i16, door: bool };
