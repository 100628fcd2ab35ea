//! A fight from what a caller says of it: a scenario to start, or a position written by hand.

const std = @import("std");
const call = @import("call.zig");
const cast = @import("cast.zig");
const faults = @import("faults.zig");
const fights = @import("fight.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const positions = @import("positions.zig");
const records = @import("records.zig");
const stages = @import("stage.zig");
const Error = call.Error;
const Fight = fights.Fight;
const Text = call.Text;
const game = @import("manifest.zig").game;

const passes_a_unit = 12;

/// Not yet begun.
pub fn ofScenario(known: *stages.Stages, request: json.Table) Error!Fight {
    try refuseOtherRules(request, "");
    const given = json.get(request, "scenario");
    if (given == null or given.? != .object)
        return Fight.new(try known.ofExported(try stages.exported(given, "scenario")));
    const keys = try json.keyed(given.?, "scenario");
    const units = try json.list(try json.need(keys, "units", "scenario"), 0, layout.battle_units, "scenario.units");
    const meta = try call.memory().alloc(?json.Value, units.len);
    @memset(meta, null);
    for (units, meta) |*unit, *data| if (positions.meta != null and unit.* == .object) {
        if (unit.object.fetchOrderedRemove(positions.meta.?)) |found| data.* = found.value;
    };
    try positions.checkGame(json.get(keys, "game"), "scenario.game");
    const fight = try Fight.new(try known.ofKeys(keys, null, "scenario"));
    @memcpy(fight.meta[0..meta.len], meta);
    return fight;
}

fn refuseOtherRules(request: json.Table, place: Text) Error!void {
    for ([_]Text{ "rules", "house_rules" }) |key| if (json.get(request, key) != null)
        return call.refuseWith(
            try call.within(place, key),
            "the rules were fixed when the game was exported. Leave this out, or export it again with --rules or --set",
        );
}

/// A scenario's keys and a saved fight's together. Where the two have a key of one name, the fight's is meant.
pub fn ofWritten(known: *stages.Stages, given: json.Table) Error!Fight {
    var written = try json.keyed(.{ .object = given }, "position");
    try refuseOtherRules(written, "position");
    const seed = try fights.seedOf(json.get(written, "seed"), "position.seed");
    const base = json.get(written, "scenario");
    const units = if (json.get(written, "units")) |each|
        try json.list(each, 0, layout.battle_units, "position.units")
    else
        &.{};
    for ([_]Text{ "seed", "scenario", "units", "game", "rules", "house_rules" }) |key| _ = written.orderedRemove(key);
    var keys = if (base != null and base.? == .object)
        try json.keyed(base.?, "position.scenario")
    else if (base != null or units.len == 0)
        (try json.parse((try stages.exported(base, "position.scenario")).saved)).object
    else
        json.newTable();
    var values, var summoned = .{ json.newTable(), json.newTable() };
    var sheets, var states = .{ json.newList(), json.newList() };
    for (written.keys(), written.values()) |key, value| {
        if (records.find(records.state, key) == null) try keys.put(key, value) else try values.put(key, value);
    }
    for (units, 0..) |unit, index| {
        const place = try call.item("position.units", index);
        const sheet, const state = try split(try json.keyed(unit, place), place);
        if (isTornOut(sheet, state)) return call.refuseWith(place, torn_out);
        if (!sheet.contains("side") and sheet.contains("id") and sheet.count() == 1) {
            try summoned.put(try json.word(sheet.get("id").?, place), .{ .object = state });
        } else {
            try sheets.append(.{ .object = sheet });
            try states.append(.{ .object = state });
        }
    }
    if (units.len > 0) try keys.put("units", .{ .array = sheets });
    const stage = try known.ofKeys(keys, null, "position");
    const listed = stage.saved.get("units").?.array.items.len;
    while (states.items.len < stage.members.len) try states.append(.{ .object = json.newTable() });
    for (summoned.keys(), summoned.values()) |id, state| {
        const index = names.place(stage.ids()[listed..], id) orelse
            return call.refuse("position.units", "{s} needs a side", .{names.short(id)});
        states.items[listed + index] = state;
    }
    try values.put("units", .{ .array = states });
    const usual = try atTurnOf(stage, values);
    const fight = try usual.copy();
    fight.state.generator = try fights.generatorOf(seed);
    try positions.write(fight, values, false, "position");
    try faults.check(fight, usual, "position");
    return fight;
}

const torn_out = "this unit comes from a saved position, which keeps what it is in its scenario. " ++
    "Open that whole position, or add the keys that the unit started with";

/// It has every field of a saved unit, and nothing that says what it is.
fn isTornOut(sheet: json.Table, state: json.Table) bool {
    if (game.fielding != null and game.fielding.?.unit_keys.len > 0) return false;
    for (records.unit) |field| if (!field.added and !state.contains(field.name)) return false;
    for (sheet.keys()) |key| if (!names.has(&cast.identity, key)) return false;
    return sheet.contains("side");
}

/// Its sheet, and its state. What it lists under `sheet` goes to the first whatever its name.
fn split(unit: json.Table, place: Text) Error![2]json.Table {
    var sheet, var state = .{ json.newTable(), json.newTable() };
    for (unit.keys(), unit.values()) |key, value| {
        const is_state = records.find(records.unit, key) != null or names.same(key, positions.meta orelse "");
        if (is_state) try state.put(key, value);
        if (!names.same(key, "sheet") and (!is_state or (names.same(key, "at") and game.starts_matter)))
            try sheet.put(key, value);
    }
    const listed = try json.table(
        json.get(unit, "sheet") orelse return .{ sheet, state },
        try call.within(place, "sheet"),
    );
    for (listed.keys(), listed.values()) |key, value| try sheet.put(key, value);
    return .{ sheet, state };
}

/// The start, after all who come before that unit have passed. It has the defaults for a turn that is under way.
fn atTurnOf(stage: stages.Stage, values: json.Table) Error!Fight {
    var wanted = if (json.get(values, "actor")) |actor|
        try json.pick(actor, stage.ids(), "unit", "position.actor")
    else
        null;
    const turn = json.get(values, "turn") orelse .null;
    const unit = (if (turn == .object) json.get(turn.object, "unit") else null) orelse .null;
    if (unit == .string) wanted = names.place(stage.ids(), unit.string) orelse wanted;
    const start = try Fight.new(stage);
    try start.send(.restart, 0);
    const fight = try start.copy();
    const ending = for (stage.setup().verbs, 0..) |verb, number| {
        if (verb.passes != 0) break number;
    } else unreachable;
    for (0..passes_a_unit * stage.members.len) |_| {
        if (fight.isOver() or fight.state.round > 1) break;
        const choice = fight.passingChoice();
        if ((wanted == null or wanted.? == fight.state.actor) and fight.menu()[choice].verb == ending) return fight;
        try fight.send(.step, @intCast(choice));
    }
    return start;
}
