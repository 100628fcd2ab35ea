//! Turns the engine's log into events that a program or a person can read.

const std = @import("std");
const call = @import("call.zig");
const cast = @import("cast.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Stage = @import("stage.zig").Stage;
const Text = call.Text;
const game = manifest.game;

pub const Event = struct {
    kind: Text,
    unit: ?Text,
    target: ?Text = null,
    text: Text,
    amount: i64,
    against: i64 = 0,
    faces: []const i16 = &.{},
    reason: ?Text = null,
    hidden_from: ?Text = null,
    thing: ?Text = null,
    sides: i64 = 0,
    bonuses: []const Bonus = &.{},
};

const Bonus = struct { name: Text, amount: i16, against: bool };

/// What an event's sentence is made from.
pub const Numbers = struct { kind: i16, unit: i16, target: i16, amount: i16, against: i16 };

pub fn narrate(stage: Stage, entry: layout.LogEntry) Error!Event {
    const numbers: Numbers = .{
        .kind = entry.kind,
        .unit = entry.unit,
        .target = entry.target,
        .amount = entry.amount,
        .against = entry.against,
    };
    var event = if (entry.kind == layout.roll_entry) try roll(stage, entry) else try between(stage, numbers, numbers);
    if (entry.hidden_from != -1) event.hidden_from = try records.named(&cast.sides, entry.hidden_from);
    event.bonuses = try bonusesOf(entry);
    return event;
}

fn bonusesOf(entry: layout.LogEntry) Error![]const Bonus {
    const bonuses = try call.memory().alloc(Bonus, @intCast(entry.bonus_count));
    for (bonuses, entry.bonuses[0..bonuses.len], entry.bonus_amounts[0..bonuses.len]) |*bonus, code, amount|
        bonus.* = .{ .name = try records.named(game.bonuses, code >> 1), .amount = amount, .against = code & 1 == 1 };
    return bonuses;
}

/// Where the two differ in a number, its text gives the range.
pub fn between(stage: Stage, low: Numbers, high: Numbers) Error!Event {
    if (high.kind < 0 or high.kind >= game.events.len) return rules.broken();
    const kind = game.events[@intCast(high.kind)];
    const unit, const target = .{ try who(stage, high.unit), try who(stage, high.target) };
    const thing = if (kind.list.len > 0) try records.named(stage.lists.get(kind.list).?, high.amount) else null;
    var text: std.ArrayList(u8) = .empty;
    for (kind.parts) |part| {
        try text.appendSlice(call.memory(), part.words);
        try text.appendSlice(call.memory(), switch (part.blank) {
            .none => "",
            .unit => if (unit) |each| each.name else "",
            .target => if (target) |each| each.name else "",
            .amount => try range(low.amount, high.amount, part.signed),
            .against => try range(low.against, high.against, part.signed),
            .s => if (high.amount == 1) "" else "s",
            .thing => try records.named(stage.lists.get(part.list).?, high.amount),
        });
    }
    return .{
        .kind = kind.name,
        .unit = idOf(unit),
        .target = idOf(target),
        .text = text.items,
        .amount = high.amount,
        .against = high.against,
        .thing = thing,
    };
}

fn range(low: i16, high: i16, signed: bool) Error!Text {
    const sign = if (signed and high >= 0) "+" else "";
    return if (low == high) call.text("{s}{d}", .{ sign, high }) else call.text("{s}{d} to {d}", .{ sign, low, high });
}

fn roll(stage: Stage, entry: layout.LogEntry) Error!Event {
    const reason, const unit = .{ try reasonFor(entry), try who(stage, entry.unit) };
    const faces = try call.memory().dupe(i16, entry.faces[0..@min(entry.faces.len, @max(0, entry.count))]);
    var shown: Text, var total: i64 = .{ "", 0 };
    for (faces, 1..) |face, count| {
        const joint = if (count == 1) "" else if (count == faces.len) " and " else ", ";
        shown, total = .{ try call.text("{s}{s}{d}", .{ shown, joint, face }), total + face };
    }
    const words = try call.text("{s} rolls {s} {s}", .{ if (unit) |each| each.name else "", shown, reason.words });
    const text = try call.text("{s}.", .{std.mem.trimEnd(u8, words, " ")});
    return .{
        .kind = "roll",
        .unit = idOf(unit),
        .text = text,
        .amount = total,
        .faces = faces,
        .reason = reason.name,
        .sides = entry.against,
    };
}

pub fn reasonFor(entry: layout.LogEntry) Error!std.meta.Elem(@TypeOf(game.rolls)) {
    return if (entry.amount >= 0 and entry.amount < game.rolls.len)
        game.rolls[@intCast(entry.amount)]
    else
        rules.broken();
}

pub fn who(stage: Stage, index: i16) Error!?manifest.Member {
    return if (index == -1)
        null
    else if (index >= 0 and index < stage.members.len) stage.members[@intCast(index)] else rules.broken();
}

pub fn idOf(member: ?manifest.Member) ?Text {
    return (member orelse return null).id;
}
