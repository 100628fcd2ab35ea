//! The legal actions as structure, and finding those that a caller means.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Fight = @import("fight.zig").Fight;
const Text = call.Text;
const game = @import("manifest.zig").game;

const most_listed = 12;
const parts = [_]Text{ "name", "verb", "target", "thing", "direction", "destination", "dice" };

pub const Decision = struct {
    name: Text,
    unit: Text,
    verb: Text,
    target: ?Text = null,
    thing: ?Text = null,
    direction: ?Text = null,
    destination: ?[2]i64 = null,
    dice: i16,
    passes: bool,
};

pub fn at(fight: Fight, place: usize) Error!Decision {
    const choice, const aim: layout.Aim = .{ fight.menu()[place], @enumFromInt(fight.verb(place).aim) };
    const verb = game.verbs[@intCast(choice.verb)];
    const passes = fight.verb(place).passes != 0 and aim == .none;
    var found: Decision = .{
        .name = verb.name,
        .unit = fight.actor().id,
        .verb = verb.name,
        .dice = choice.dice,
        .passes = passes,
    };
    switch (aim) {
        .none => {},
        .foe, .ally => found.target = try records.named(fight.stage.ids(), choice.target),
        .thing => found.thing = try records.named(fight.stage.lists.get(verb.things).?, choice.target),
        .direction => {
            const step = game.directions[@intCast(choice.target)];
            const start = rules.at(*layout.Space, try rules.run(rules.game_origin, fight.addresses()));
            found.direction, found.destination = .{ step.name, .{ start.x + step.x, start.y + step.y } };
        },
    }
    if (found.target orelse found.thing orelse found.direction) |aimed|
        found.name = try call.text("{s} {s}", .{ found.name, aimed });
    if (choice.dice != 0) found.name = try call.text("{s} {d}", .{ found.name, choice.dice });
    return found;
}

pub fn all(fight: Fight) Error![]Decision {
    const found = try call.memory().alloc(Decision, fight.menu().len);
    for (found, 0..) |*each, place| each.* = try at(fight, place);
    return found;
}

/// A word is an action's name or a verb. What is allowed but not legal is ignored.
pub fn barredBy(fight: Fight, allowed: []const json.Value, field: Text) Error![]bool {
    const legal, const barred = .{ try all(fight), try call.zeros(bool, fight.menu().len) };
    @memset(barred, true);
    for (legal, barred) |decision, *is_barred| {
        const described = (try json.of(decision)).object;
        for (allowed) |wanted| is_barred.* = is_barred.* and !try fits(described, wanted, field);
    }
    if (std.mem.allEqual(bool, barred, true))
        return call.refuse(field, "none of that is legal now. Legal: {s}", .{try listed(legal, null)});
    return barred;
}

fn fits(decision: json.Table, wanted: json.Value, field: Text) Error!bool {
    if (wanted != .object) {
        _ = try json.word(wanted, field);
        return try isAlike(wanted, decision.get("name").?) or try isAlike(wanted, decision.get("verb").?);
    }
    for (parts) |part|
        if (!try isAlike(json.get(wanted.object, part) orelse continue, decision.get(part).?)) return false;
    return true;
}

fn isAlike(one: json.Value, other: json.Value) Error!bool {
    return names.same(try json.canonical(one, names.plain), try json.canonical(other, names.plain));
}

/// The place in the menu of an action that is given by its name, or by parts that single it out.
pub fn choiceFor(fight: Fight, action: json.Value) Error!usize {
    if (fight.isOver()) return call.refuseWith("action", "the fight is over, so no action is legal");
    const legal = try all(fight);
    if (action == .object) {
        const barred = try barredBy(fight, &.{action}, "action");
        if (std.mem.count(bool, barred, &.{false}) == 1) return std.mem.indexOfScalar(bool, barred, false).?;
        return call.refuse("action", "that could be any of: {s}", .{try listed(legal, barred)});
    }
    const name = try json.word(action, "action");
    const wanted, const others = .{ try names.plain(name), try call.zeros(bool, legal.len) };
    for (legal, others, 0..) |decision, *is_other, place| {
        if (names.same(try names.plain(decision.name), wanted)) return place;
        is_other.* = !std.mem.startsWith(u8, wanted, decision.verb);
    }
    const alike = if (std.mem.allEqual(bool, others, true)) null else others;
    const problem = "{s} cannot play '{s}' now. Legal: {s}";
    return call.refuse("action", problem, .{ fight.actor().id, names.short(name), try listed(legal, alike) });
}

fn listed(legal: []const Decision, left_out: ?[]const bool) Error!Text {
    var found: std.ArrayList(Text) = .empty;
    for (legal, 0..) |decision, place|
        if (left_out == null or !left_out.?[place]) try found.append(call.memory(), decision.name);
    return names.listed(found.items, most_listed);
}
