//! Refuses a position from which the rules could not go on, and finds the field to blame.

const std = @import("std");
const call = @import("call.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Fight = @import("fight.zig").Fight;
const Text = call.Text;

pub const dangling = "it refers to something that is not there";

/// Every field must be in range already. Those that differ from `usual`, by default the start, are suspects.
pub fn check(fight: Fight, usual: ?Fight, place: Text) Error!void {
    const rounds = fight.stage.setup().rounds;
    if (fight.state.actor == -1) return call.refuseWith(try call.within(place, "actor"), "somebody must be deciding");
    if (fight.state.turn_steps >= layout.turn_step_limit and !fight.isOver())
        return call.refuse(try call.within(place, "turn_steps"), "a turn is cut off at {d}", .{layout.turn_step_limit});
    if (fight.state.round > rounds)
        return call.refuse(try call.within(place, "round"), "the scenario has only {d} rounds", .{rounds});
    const fault = try faultIn(fight) orelse return;
    const start = usual orelse try Fight.new(fight.stage);
    if (usual == null) try start.send(.restart, 0);
    return call.refuseWith(try culprit(fight, start, records.state, 0, place) orelse place, fault);
}

/// This rule is compiled with checks of its own, so that no position can harm it.
pub fn faultIn(fight: Fight) Error!?Text {
    const choices = fight.state.scratchpad.choices;
    defer fight.state.scratchpad.choices = choices;
    fight.state.scratchpad.choices = 0;
    const fault = rules.attempt(rules.game_check, fight.addresses()) orelse return dangling;
    return if (fault == layout.sound) null else try records.named(manifest.game.faults, fault);
}

/// The first field that is rid of the fault when it is put back.
fn culprit(fight: Fight, usual: Fight, fields: []const manifest.Field, start: usize, place: Text) Error!?Text {
    for (fields) |field| {
        const offset, const inner = .{ start + field.offset, try call.within(place, field.name) };
        const is_units = start == 0 and names.same(field.name, "units");
        if (field.kind == .record and (is_units or field.length == 0)) {
            for (0..if (is_units) fight.stage.members.len else 1) |index| {
                const name = if (is_units) try call.item(inner, index) else inner;
                const own = manifest.game.records[field.record];
                if (try culprit(fight, usual, own, offset + index * field.size, name)) |found| return found;
            }
            continue;
        }
        const size = field.size * @max(1, field.length);
        const count_at = start + (field.count_at orelse field.offset);
        const written = try call.copy(fight.bytes[offset..][0..size]);
        const count = records.short(fight.bytes, count_at);
        if (names.same(written, usual.bytes[offset..][0..size]) and count == records.short(usual.bytes, count_at))
            continue;
        @memcpy(fight.bytes[offset..][0..size], usual.bytes[offset..][0..size]);
        records.setShort(fight.bytes, count_at, records.short(usual.bytes, count_at));
        if (try faultIn(fight) == null) return inner;
        @memcpy(fight.bytes[offset..][0..size], written);
        records.setShort(fight.bytes, count_at, count);
    }
    return null;
}
