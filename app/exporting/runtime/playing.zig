//! A fight during one call: what is played in it, with whose dice, and the reply that describes it.

const std = @import("std");
const call = @import("call.zig");
const cast = @import("cast.zig");
const decisions = @import("decisions.zig");
const events = @import("events.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const positions = @import("positions.zig");
const Error = call.Error;
const Fight = @import("fight.zig").Fight;
const Text = call.Text;

const Faces = std.ArrayList(i16);
const Step = struct { decision: ?decisions.Decision, events: []const events.Event, scene: ?bool = null };
const Pile = struct { faces: []const i16, used: usize = 0 };
const Roll = struct {
    unit: ?Text,
    count: i16,
    sides: i16,
    reason: Text,
    missing: usize,
    action: ?Text,
    dice: []const i16,
};

pub const Playing = struct {
    fight: Fight,
    steps: std.ArrayList(Step) = .empty,
    /// By their dice's sides.
    stock: ?std.AutoArrayHashMapUnmanaged(i16, Pile) = null,
    needed: ?Roll = null,
    keeps_record: bool = false,

    pub fn of(fight: Fight, request: json.Table) Error!Playing {
        const given = try json.table(json.get(request, "stock") orelse return .{ .fight = fight }, "stock");
        var playing: Playing = .{ .fight = fight, .stock = .empty };
        for (given.keys(), given.values()) |key, value| {
            const sides = try json.whole(.{ .string = key }, 1, layout.max_face, "stock");
            const place = try call.within("stock", key);
            try playing.stock.?.put(
                call.memory(),
                @intCast(sides),
                .{ .faces = try facesIn(value, layout.most_stocked, sides, place) },
            );
        }
        return playing;
    }

    /// Without `dice` or a stock, we roll. If they run short, nothing is played, and a roll is `needed`.
    pub fn play(playing: *Playing, request: layout.Request, number: i64, dice: ?[]const i16) Error!void {
        const fight = playing.fight;
        const decision = if (request == .step) try decisions.at(fight, @intCast(number)) else null;
        const told = if (dice == null and playing.stock == null) try recorded(fight, request, number) else supplied: {
            var faces: Faces = .empty;
            try faces.appendSlice(call.memory(), dice orelse &.{});
            const before = try call.copy(fight.bytes);
            while (true) {
                if (try withFaces(fight, request, number, faces.items)) |happened| break :supplied happened;
                var roll = try rollWanted(fight, faces.items);
                @memcpy(fight.bytes, before);
                if (try playing.draw(roll, &faces)) continue;
                roll.action = if (decision) |each| each.name else null;
                playing.needed = roll;
                return;
            }
        };
        try playing.steps.append(call.memory(), .{ .decision = decision, .events = told });
    }

    /// None at all, unless there are enough.
    fn draw(playing: *Playing, roll: Roll, faces: *Faces) Error!bool {
        const pile = (playing.stock orelse return false).getPtr(roll.sides) orelse return false;
        if (pile.faces.len - pile.used < roll.missing) return false;
        try faces.appendSlice(call.memory(), pile.faces[pile.used..][0..roll.missing]);
        pile.used += roll.missing;
        return true;
    }

    pub fn reply(playing: Playing, has_begun: bool, is_unfinished: bool) Error!json.Value {
        const fight = playing.fight;
        const is_going = has_begun and !fight.isOver();
        var happened, var record, var used = .{ json.newList(), json.newList(), json.newTable() };
        for (playing.steps.items) |step| {
            for (step.events) |event| try happened.append(try json.of(event));
            if (step.decision) |decision| try record.append(try json.of(decision.name));
        }
        if (playing.stock) |stock| for (stock.keys(), stock.values()) |sides, pile| {
            if (pile.used > 0) try used.put(try call.text("{d}", .{sides}), try json.of(pile.faces[0..pile.used]));
        };
        return json.of(.{
            .position = if (has_begun) try positions.save(fight) else null,
            .actor = if (is_going) fight.actor().id else null,
            .side = if (is_going) cast.sides[fight.actor().side] else null,
            .round = @max(1, fight.state.round),
            .result = if (has_begun) try fight.result() else null,
            .legal = if (is_going) try decisions.all(fight) else &[_]decisions.Decision{},
            .events = happened,
            .steps = playing.steps.items,
            .record = if (playing.keeps_record) record else null,
            .dice_needed = playing.needed,
            .stock_used = used,
            .unfinished = is_unfinished,
            .defaults = json.newTable(),
            .scene = null,
            .stage = null,
        });
    }
};

pub fn diceIn(request: json.Table) Error!?[]const i16 {
    return try facesIn(json.get(request, "dice") orelse return null, layout.max_supplied, layout.max_face, "dice");
}

fn facesIn(value: json.Value, most: usize, sides: i64, place: Text) Error![]const i16 {
    const given = try json.list(value, 0, most, place);
    const faces = try call.zeros(i16, given.len);
    for (faces, given, 0..) |*face, each, index|
        face.* = @intCast(try json.whole(each, 1, sides, try call.item(place, index)));
    return faces;
}

pub fn recorded(fight: Fight, request: layout.Request, number: i64) Error![]const events.Event {
    const scratchpad = &fight.state.scratchpad;
    var told: std.ArrayList(events.Event) = .empty;
    var next = request;
    scratchpad.recording = 1;
    while (true) : (next = .settle) {
        try fight.send(next, number);
        for (scratchpad.log[0..@intCast(scratchpad.logged)]) |entry|
            try told.append(call.memory(), try events.narrate(fight.stage, entry));
        scratchpad.logged = 0;
        if (scratchpad.choices != 1) break; // the engine leaves a forced decision only when its log is filling up
    }
    scratchpad.recording = 0;
    return told.items;
}

/// Null if they run short.
fn withFaces(fight: Fight, request: layout.Request, number: i64, faces: []const i16) Error!?[]const events.Event {
    const supplied = &fight.state.scratchpad.supplied;
    if (faces.len > layout.max_supplied)
        return call.refuse("dice", "at most {d} faces can be supplied at once", .{layout.max_supplied});
    @memcpy(supplied.faces[0..faces.len], faces);
    supplied.count, supplied.used = .{ @intCast(faces.len), 0 };
    supplied.active, supplied.short, supplied.bad_face = .{ 1, 0, 0 };
    const told = try recorded(fight, request, number);
    supplied.active = 0;
    if (supplied.bad_face != 0) {
        const rolled = faces[@intCast(supplied.used)..@intCast(@min(
            supplied.used + supplied.wanted.count,
            supplied.count,
        ))];
        return call.refuse("dice", "a d{d} cannot show {d}", .{ supplied.wanted.against, std.mem.max(i16, rolled) });
    }
    if (supplied.short != 0) return null;
    if (supplied.used < supplied.count)
        return call.refuse(
            "dice",
            "{d} faces were supplied, but only {d} dice were rolled",
            .{ supplied.count, supplied.used },
        );
    return told;
}

fn rollWanted(fight: Fight, faces: []const i16) Error!Roll {
    const supplied = fight.state.scratchpad.supplied;
    return .{
        .unit = events.idOf(try events.who(fight.stage, supplied.wanted.unit)),
        .count = supplied.wanted.count,
        .sides = supplied.wanted.against,
        .reason = (try events.reasonFor(supplied.wanted)).name,
        .missing = @intCast(supplied.used + supplied.wanted.count - supplied.count),
        .action = null,
        .dice = faces,
    };
}
