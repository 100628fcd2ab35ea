//! The game's compiled rules and the bots, and what they ask for in return.

const std = @import("std");
const builtin = @import("builtin");
const call = @import("call.zig");

const Answer = *i64;
const Exception = *?*anyopaque;

pub extern fn game_serve(Answer, Exception, request: i64, state: i64, setup: i64, number: i64, out: i64) i32;
pub extern fn game_check(Answer, Exception, state: i64, setup: i64) i32;
pub extern fn game_infer(Answer, Exception, state: i64, setup: i64, given: i64) i32;
pub extern fn game_arrange(Answer, Exception, state: i64, setup: i64) i32;
pub extern fn game_origin(Answer, Exception, state: i64, setup: i64) i32;
pub extern fn bot_decide(Answer, Exception, state: i64, bot: i64, barred: i64, shunned: i64, preferences: i64) i32;
pub extern fn bot_chance(Answer, Exception, state: i64, bot: i64, out: i64) i32;
pub extern fn bot_race(Answer, Exception, state: i64, bot: i64, fights: i64) i32;
pub extern fn fight_odds(Answer, Exception, state: i64, shown: i64, place: i64, things: i64, count: i64, out: i64) i32;
pub extern fn seed_branch(Answer, Exception, seed: i64, branch: i64) i32;

extern "host" fn milliseconds() f64;

/// Null if it raised an error.
pub fn attempt(function: anytype, arguments: anytype) ?i64 {
    var answer: i64 = 0;
    var exception: ?*anyopaque = null;
    return if (@call(.auto, function, .{ &answer, &exception } ++ arguments) == 0) answer else null;
}

pub fn run(function: anytype, arguments: anytype) call.Error!i64 {
    return attempt(function, arguments) orelse broken();
}

pub fn broken() call.Error {
    return call.refuseWith("", "the game's rules have failed. To see where, send this request to quintain serve");
}

/// As kernels call it.
pub fn entry(request: i64, state: i64, setup: i64, number: i64, out: i64) callconv(.c) i64 {
    return attempt(game_serve, .{ request, state, setup, number, out }) orelse 0;
}

pub fn address(pointer: anytype) i64 {
    return @bitCast(@as(u64, @intFromPtr(pointer)));
}

pub fn at(Pointer: type, place: i64) Pointer {
    return @ptrFromInt(@as(usize, @intCast(place)));
}

pub export fn host_seconds() f64 {
    const now: f64 = if (builtin.cpu.arch.isWasm()) milliseconds() * 1000 else @floatFromInt(std.time.microTimestamp());
    return now / 1e6;
}

export fn host_clock(_: ?*anyopaque) i64 {
    return @intFromFloat(host_seconds());
}

export fn host_allocate(size: i64) i64 {
    const count = std.math.cast(usize, @max(size, 1)) orelse return 0;
    const bytes = call.current.work.allocator().alignedAlloc(u8, .@"64", count) catch return 0;
    @memset(bytes, 0);
    return address(bytes.ptr);
}
