//! The private calls that a site's board makes. `workbench/routes.py` and `walks.py` answer the server's.

const std = @import("std");
const call = @import("call.zig");
const decisions = @import("decisions.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const playing = @import("playing.zig");
const positions = @import("positions.zig");
const records = @import("records.zig");
const Error = call.Error;
const Fight = @import("fight.zig").Fight;
const Text = call.Text;
const game = @import("manifest.zig").game;

pub fn answer(name: Text, fight: Fight, request: json.Table) Error!json.Value {
    if (names.same(name, "_state")) return encoded(fight.bytes);
    if (names.same(name, "_setup")) return encoded(fight.stage.bytes);
    if (fight.isOver()) return call.refuseWith("position", "the fight is over");
    if (names.same(name, "_imagined")) return json.of(try positions.save(try fight.imagined()));
    const gait = if (json.get(request, "gait")) |given| try json.word(given, "gait") else null;
    return json.of(try walks(fight, gait));
}

fn encoded(bytes: Text) Error!json.Value {
    const encoder = std.base64.standard.Encoder;
    return .{ .string = encoder.encode(try call.zeros(u8, encoder.calcSize(bytes.len)), bytes) };
}

const Place = [2]i64;
const Step = struct { name: Text, at: Place };
const Risk = enum { none, rolls, reaction, harm };
const Walk = struct { at: Place, path: []const Step, risk: ?Text };

/// It plays `choice` in `from`. Only a way that is followed gets a fight of its own.
const Way = struct {
    from: Fight,
    choice: ?usize = null,
    path: []const Step = &.{},
    risk: Risk = .none,
    slants: usize = 0,
    number: usize = 0,

    fn cost(way: Way) [4]usize {
        return .{ @intFromBool(way.risk != .none), way.path.len, way.slants, way.number };
    }

    fn order(_: void, one: Way, other: Way) std.math.Order {
        return std.mem.order(usize, &one.cost(), &other.cost());
    }
};

fn walks(fight: Fight, gait: ?Text) Error![]const Walk {
    const start, const actor: usize = .{ try fight.imagined(), @intCast(fight.state.actor) };
    const origin, const trial = .{ placeOf(start, actor) orelse return &.{}, try start.copy() };
    var found: std.AutoArrayHashMapUnmanaged(Place, Walk) = .empty;
    var queue: std.PriorityQueue(Way, void, Way.order) = .init(call.memory(), {});
    var count: usize = 0;
    try queue.add(.{ .from = start });
    while (queue.removeOrNull()) |way| {
        const place = if (way.path.len > 0) way.path[way.path.len - 1].at else origin;
        if (found.count() > layout.most_spaces) break;
        if (found.contains(place)) continue;
        const told: ?Text = if (way.risk == .none) null else @tagName(way.risk);
        try found.put(call.memory(), place, .{ .at = place, .path = way.path, .risk = told });
        if (way.risk != .none) continue;
        const now = try way.from.copy();
        if (way.choice) |choice| _ = try playing.recorded(now, .step, @intCast(choice));
        if (now.isOver() or now.state.actor != actor) continue;
        for (now.menu(), 0..) |entry, choice| {
            if (!isStep(now, choice, gait)) continue;
            const direction: usize = @intCast(entry.target);
            const target: Place = .{ place[0] + game.directions[direction].x, place[1] + game.directions[direction].y };
            if (found.contains(target)) continue;
            @memcpy(trial.bytes, now.bytes);
            const risk = try riskOf(now, trial, choice);
            const arrives = std.meta.eql(placeOf(trial, actor).?, target);
            if (!arrives and (risk == .none or now.verb(choice).steps == 0)) continue;
            const step: Step = .{ .name = (try decisions.at(now, choice)).name, .at = target };
            const path = try std.mem.concat(call.memory(), Step, &.{ way.path, &.{step} });
            const slants = way.slants + direction % 2;
            count += 1;
            try queue.add(.{ .from = now, .choice = choice, .path = path, .risk = risk, .slants = slants, .number = count });
        }
    }
    return found.values()[1..];
}

fn placeOf(fight: Fight, unit: usize) ?Place {
    const field = records.find(records.unit, "at") orelse return null;
    const space = std.mem.bytesToValue(layout.Space, fight.unit(unit)[field.offset..][0..@sizeOf(layout.Space)]);
    return .{ space.x, space.y };
}

fn isStep(fight: Fight, place: usize, gait: ?Text) bool {
    const choice, const verb = .{ fight.menu()[place], fight.verb(place) };
    if (verb.aim != @intFromEnum(layout.Aim.direction) or choice.dice != 0) return false;
    return names.same(game.verbs[@intCast(choice.verb)].name, gait orelse return verb.steps != 0);
}

/// Plays that choice in `after`, which is a copy of `before`.
fn riskOf(before: Fight, after: Fight, choice: usize) Error!Risk {
    const actor: usize = @intCast(before.state.actor);
    var any_rolls, var it_rolls = .{ false, false };
    for (try playing.recorded(after, .step, @intCast(choice))) |event| if (names.same(event.kind, "roll")) {
        any_rolls, it_rolls = .{ true, it_rolls or names.same(event.unit orelse "", before.actor().id) };
    };
    if (try after.ask(.vigour, actor) < try before.ask(.vigour, actor)) return if (any_rolls) .rolls else .harm;
    if (it_rolls) return .rolls;
    const goes_on = !after.isOver() and after.state.turn_steps > before.state.turn_steps;
    return if (goes_on and after.state.actor != actor) .reaction else .none;
}
