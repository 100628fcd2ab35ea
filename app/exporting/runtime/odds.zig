//! Puts what an action can lead to into names and words.

const std = @import("std");
const call = @import("call.zig");
const events = @import("events.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Fight = @import("fight.zig").Fight;
const Text = call.Text;
const game = @import("manifest.zig").game;

const bookkeeping = [_]Text{ "generator", "turn_steps", "cut_offs", "actor", "outcome", "units" };
const Told = [*]const [layout.most_events][5]i16;

/// For that place in the menu, up to the next decision. The likeliest outcome is first.
pub fn of(fight: Fight, place: usize) Error!json.Value {
    const shown, const after = .{ try fight.copy(), try fight.copy() };
    const names_a_thing = try call.zeros(bool, game.events.len);
    for (names_a_thing, game.events) |*flag, event| flag.* = event.list.len > 0;
    var ledger: layout.Outcomes = undefined;
    _ = call.current.work.reset(.retain_capacity);
    const states = .{ rules.address(fight.state), rules.address(shown.state), @as(i64, @intCast(place)) };
    _ = try rules.run(
        rules.fight_odds,
        states ++ .{ rules.address(names_a_thing.ptr), game.events.len, rules.address(&ledger) },
    );
    if (ledger.count == 0) return rules.broken();
    const ways, const rows = .{ rules.at([*]const u64, ledger.ways), try call.zeros(usize, @intCast(ledger.count)) };
    for (rows, 0..) |*row, index| row.* = index;
    std.sort.insertion(usize, rows, ways, isLikelier);
    const old = try records.dump(records.state, shown.bytes, shown.stage.lists);
    const all: u64 = @intCast(ledger.all_ways);
    var outcomes = json.newList();
    for (rows) |row| {
        const size, const common = .{ after.position().len, std.math.gcd(ways[row], all) };
        @memcpy(
            after.position(),
            rules.at([*]const u8, ledger.positions)[row * std.mem.alignForward(usize, size, 8) ..][0..size],
        );
        const fraction = if (ways[row] == all) "1" else try call.text("{d}/{d}", .{ ways[row] / common, all / common });
        var outcome = (try json.of(.{
            .chance = @as(f64, @floatFromInt(ways[row] / common)) / @as(f64, @floatFromInt(all / common)),
            .fraction = if (ledger.exact != 0) fraction else null,
            .sampled = ledger.exact == 0,
        })).object;
        try addEvents(&outcome, shown, ledger, row);
        try addChanges(&outcome, shown, after, old);
        try outcomes.append(.{ .object = outcome });
    }
    return .{ .array = outcomes };
}

fn isLikelier(ways: [*]const u64, one: usize, other: usize) bool {
    return ways[one] > ways[other];
}

fn addEvents(outcome: *json.Table, fight: Fight, ledger: layout.Outcomes, row: usize) Error!void {
    const texts = try call.memory().alloc(Text, @intCast(rules.at([*]const i64, ledger.told)[row]));
    var told = json.newList();
    for (texts, 0..) |*text, index| {
        const low = numbers(rules.at(Told, ledger.lowest)[row][index]);
        const high = numbers(rules.at(Told, ledger.highest)[row][index]);
        const event = try events.between(fight.stage, low, high);
        text.* = event.text;
        try told.append(try json.of(.{
            .kind = event.kind,
            .unit = event.unit,
            .target = event.target,
            .thing = event.thing,
            .amount = [_]i16{ low.amount, high.amount },
            .against = [_]i16{ low.against, high.against },
            .text = event.text,
        }));
    }
    try outcome.put("text", try json.of(try std.mem.join(call.memory(), " ", texts)));
    try outcome.put("events", .{ .array = told });
}

fn numbers(row: [5]i16) events.Numbers {
    return .{ .kind = row[0], .unit = row[1], .target = row[2], .amount = row[3], .against = row[4] };
}

fn addChanges(outcome: *json.Table, before: Fight, after: Fight, old: json.Table) Error!void {
    var harm, var down, var changes = .{ json.newTable(), json.newList(), json.newTable() };
    for (before.stage.ids(), 0..) |id, unit| {
        if (names.same(before.unit(unit), after.unit(unit))) continue;
        const fields = try news(
            old.get("units").?.array.items[unit].object,
            try records.dump(records.unit, after.unit(unit), after.stage.lists),
        );
        const lost = try before.ask(.vigour, unit) - try after.ask(.vigour, unit);
        if (fields.count() > 0) try changes.put(id, .{ .object = fields });
        if (lost != 0) try harm.put(id, .{ .float = @round(lost * 1e6) / 1e6 });
        if (try isStanding(before, unit) and !try isStanding(after, unit)) try down.append(try json.of(id));
    }
    var shared = try news(
        old,
        try records.dump(records.state[0 .. records.state.len - 1], after.bytes, after.stage.lists),
    );
    for (bookkeeping) |key| _ = shared.orderedRemove(key);
    for (shared.keys(), shared.values()) |key, *value| {
        if (records.find(records.state, key).?.kind == .record and value.* == .object)
            value.object = try news(old.get(key).?.object, value.object);
    }
    const actor = if (after.isOver()) null else after.actor().id;
    const more = (try json.of(.{
        .harm = harm,
        .down = down,
        .changes = changes,
        .shared = shared,
        .actor = actor,
        .result = try after.result(),
    })).object;
    for (more.keys(), more.values()) |key, value| try outcome.put(key, value);
}

fn isStanding(fight: Fight, unit: usize) Error!bool {
    return try fight.ask(.fate, unit) == @intFromEnum(layout.Fate.standing);
}

fn news(old: json.Table, new: json.Table) Error!json.Table {
    var changed = json.newTable();
    for (new.keys(), new.values()) |key, value| {
        if (!names.same(try json.written(value), try json.written(old.get(key) orelse .null)))
            try changed.put(key, value);
    }
    return changed;
}
