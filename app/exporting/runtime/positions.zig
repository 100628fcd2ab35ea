//! Saves a position, loads one, and changes some of its fields.

const std = @import("std");
const call = @import("call.zig");
const cast = @import("cast.zig");
const faults = @import("faults.zig");
const fights = @import("fight.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const stages = @import("stage.zig");
const Error = call.Error;
const Fight = fights.Fight;
const Text = call.Text;
const game = @import("manifest.zig").game;

const header = [_]Text{ "format", "game", "game_version", "scenario" };
/// A unit's key for the caller's own data, unless the game has a field of that name.
pub const meta: ?Text = if (records.find(records.unit, "meta") == null) "meta" else null;

pub fn save(fight: Fight) Error!json.Table {
    var saved = (try json.of(.{
        .format = fight.stage.format,
        .game = game.name,
        .game_version = game.version,
        .scenario = fight.stage.saved,
    })).object;
    const values = try records.dump(records.state, fight.bytes, fight.stage.lists);
    for (values.get("units").?.array.items, fight.stage.members, fight.meta) |*unit, member, data| {
        var whole = (try json.of(.{ .id = member.id, .side = cast.sides[member.side] })).object;
        for (unit.object.keys(), unit.object.values()) |key, value| try whole.put(key, value);
        if (data) |value| try whole.put("meta", value);
        unit.object = whole;
    }
    for (values.keys(), values.values()) |key, value| try saved.put(key, value);
    return saved;
}

pub fn checkGame(name: ?json.Value, field: Text) Error!void {
    _ = try json.pick(name orelse return, &.{game.name}, "game", field);
}

pub fn load(known: *stages.Stages, saved: json.Table) Error!Fight {
    for (header) |key| _ = try json.need(saved, key, "position");
    const format = try json.whole(saved.get("format").?, 1, layout.fight_format, "position.format");
    _ = try json.whole(saved.get("game_version").?, 1, game.version, "position.game_version");
    const scenario = try json.table(saved.get("scenario").?, "position.scenario");
    try checkGame(try json.need(scenario, "game", "position.scenario"), "position.scenario.game");
    const fight = try Fight.new(try known.ofKeys(scenario, format, "position.scenario"));
    var values = try saved.clone();
    for (header) |key| _ = values.orderedRemove(key);
    const count = fight.stage.members.len;
    const units = try json.list(try json.need(values, "units", "position"), count, count, "position.units");
    for (units, fight.stage.members, 0..) |*unit, member, index| {
        const place = try call.item("position.units", index);
        var own = try json.table(unit.*, place);
        for ([_]Text{ "id", "side" }, [_]Text{ member.id, cast.sides[member.side] }) |key, expected| {
            if (!names.same(try json.word(try json.need(own, key, place), place), expected))
                return call.refuse(place, "the scenario gives it the {s} {s}", .{ key, expected });
            _ = own.orderedRemove(key);
        }
        unit.object = own;
    }
    try read(fight, values, true, "position");
    try faults.check(fight, null, "position");
    return fight;
}

/// `changes` has a saved fight's keys, with its `units` by their ids.
pub fn change(before: Fight, given: json.Value) Error!Fight {
    if (before.isOver()) return call.refuseWith("changes", "the fight is over. Change a position from before its end");
    var changes = try (try json.table(given, "changes")).clone();
    var units = json.newList();
    for (before.stage.members) |_| try units.append(.{ .object = json.newTable() });
    const named = try json.table(json.get(changes, "units") orelse .{ .object = json.newTable() }, "changes.units");
    for (named.keys(), named.values()) |id, unit|
        units.items[try names.pick(id, before.stage.ids(), "unit", "changes.units")] = unit;
    try changes.put("units", .{ .array = units });
    const after = try before.copy();
    try write(after, changes, true, "changes");
    try faults.check(after, before, "changes");
    return after;
}

/// If the `rest_stands`, nothing may be inferred but the outcome and the other fields of a unit that is written.
pub fn write(fight: Fight, values: json.Table, rest_stands: bool, place: Text) Error!void {
    try read(fight, values, false, place);
    const given = try fight.copy();
    @memset(given.bytes, @intFromBool(rest_stands));
    given.state.outcome = 0;
    for (values.get("units").?.array.items, 0..) |unit, index| {
        if (unit.object.count() > 0) @memset(given.unit(index), 0);
        records.setShort(given.unit(index), 0, index);
    }
    records.mark(records.state, given.bytes, values);
    const addresses = fight.addresses() ++ .{rules.address(given.state)};
    if (fight.state.actor != -1 and rules.attempt(rules.game_infer, addresses) == null)
        return call.refuseWith(place, faults.dangling);
}

/// It takes each unit's `meta` out of `values`.
fn read(fight: Fight, values: json.Table, whole: bool, place: Text) Error!void {
    for (values.get("units").?.array.items, fight.meta, 0..) |*unit, *data, index| {
        const inner = try call.item(try call.within(place, "units"), index);
        _ = try json.table(unit.*, inner);
        if (meta) |key| if (unit.object.fetchOrderedRemove(key)) |found| {
            data.* = found.value;
        };
        for (unit.object.keys()) |key| if (records.find(records.unit, key) == null) {
            const problem = try names.unknown(key, try records.keysOf(records.unit), "key");
            return call.refuse(inner, "{s}\n{s}", .{ problem, cast.meta_advice });
        };
    }
    const reader: records.Reader = .{ .lists = fight.stage.lists, .whole = whole };
    try reader.load(records.state, fight.bytes, values, place);
}
