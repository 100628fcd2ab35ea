//! One fight's memory, and the calls into its game.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Stage = @import("stage.zig").Stage;
const Text = call.Text;

pub const Fight = struct {
    stage: Stage,
    bytes: []align(16) u8,
    state: *layout.Core,
    /// The caller's own data, for each unit.
    meta: []?json.Value,

    pub fn new(stage: Stage) Error!Fight {
        const bytes = try call.zeros(u8, manifest.game.state_bytes);
        const meta = try call.memory().alloc(?json.Value, stage.members.len);
        const fight: Fight = .{ .stage = stage, .bytes = bytes, .state = @ptrCast(bytes.ptr), .meta = meta };
        @memset(meta, null);
        @memcpy(fight.position(), std.mem.asBytes(&stage.setup().opening)[0..fight.position().len]);
        fight.state.scratchpad.setup = rules.address(stage.bytes.ptr);
        return fight;
    }

    pub fn copy(fight: Fight) Error!Fight {
        const bytes = try call.copy(fight.bytes);
        return .{ .stage = fight.stage, .bytes = bytes, .state = @ptrCast(bytes.ptr), .meta = fight.meta };
    }

    /// A copy with other dice to come, and with all that the actor's side cannot see redrawn.
    pub fn imagined(fight: Fight) Error!Fight {
        const other, const request = .{ try fight.copy(), @intFromEnum(layout.Request.resample) };
        _ = try rules.run(rules.game_serve, .{request} ++ other.addresses() ++ .{ 0, @as(i64, fight.actor().side) });
        try other.hold();
        return other;
    }

    pub fn position(fight: Fight) []u8 {
        return fight.bytes[layout.position_start..][0..@intCast(fight.stage.setup().position_bytes)];
    }

    pub fn unit(fight: Fight, index: usize) []u8 {
        return fight.bytes[records.units.offset + index * records.units.size ..][0..records.units.size];
    }

    /// Of its state and its setup.
    pub fn addresses(fight: Fight) struct { i64, i64 } {
        return .{ rules.address(fight.state), rules.address(fight.stage.bytes.ptr) };
    }

    pub fn send(fight: Fight, request: layout.Request, number: i64) Error!void {
        _ = try rules.run(rules.game_serve, .{@intFromEnum(request)} ++ fight.addresses() ++ .{ number, 0 });
    }

    pub fn ask(fight: Fight, request: layout.Request, number: usize) Error!f64 {
        try fight.send(request, @intCast(number));
        return fight.state.scratchpad.answer;
    }

    /// Builds the menu, but leaves even a decision that has only one answer to the caller.
    pub fn hold(fight: Fight) Error!void {
        fight.state.scratchpad.logged = fight.state.scratchpad.log.len; // the engine waits while its log is full
        try fight.send(.settle, 0);
        fight.state.scratchpad.logged = 0;
    }

    pub fn menu(fight: Fight) []const layout.Choice {
        return fight.state.scratchpad.menu[0..@intCast(fight.state.scratchpad.choices)];
    }

    pub fn isOver(fight: Fight) bool {
        return fight.state.outcome != @intFromEnum(layout.Outcome.ongoing);
    }

    pub fn result(fight: Fight) Error!?Text {
        return if (fight.isOver()) try records.named(&.{ "red", "blue", "draw" }, fight.state.outcome) else null;
    }

    /// Only while the fight goes on.
    pub fn actor(fight: Fight) manifest.Member {
        return fight.stage.members[@intCast(fight.state.actor)];
    }

    pub fn verb(fight: Fight, place: usize) layout.VerbEntry {
        return fight.stage.setup().verbs[@intCast(fight.menu()[place].verb)];
    }

    /// The place of the choice that ends the turn or declines, or else of the first.
    pub fn passingChoice(fight: Fight) usize {
        for (0..fight.menu().len) |place| if (fight.verb(place).passes != 0) return place;
        return 0;
    }
};

const largest_seed = (1 << 53) - 1;

pub fn seedOf(given: ?json.Value, field: Text) Error!i64 {
    return json.whole(given orelse return @intCast(call.current.chance.next() & largest_seed), 0, largest_seed, field);
}

pub fn generatorOf(seed: i64) Error!i64 {
    return rules.run(rules.seed_branch, .{ seed, 0 });
}
