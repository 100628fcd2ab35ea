//! Reads a caller's map, and puts the units on it.

const std = @import("std");
const battle_maps = @import("battle_maps.zig");
const call = @import("call.zig");
const cast = @import("cast.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const records = @import("records.zig");
const Error = call.Error;
const Plan = @import("plan.zig").Plan;
const Stage = @import("stage.zig").Stage;
const Text = call.Text;

pub fn keysOf(map: manifest.Map) []const Text {
    return if (map.battle_map_at == null) &.{"map"} else &.{ "map", "walls", "doors", "open_doors" };
}

/// Returns the map as a saved fight has it. In one that `is_saved`, it hardly matters where the units started.
pub fn lay(
    map: manifest.Map,
    stage: *Stage,
    state: []u8,
    keys: json.Table,
    recruits: []cast.Recruit,
    is_saved: bool,
    place: Text,
) Error!Text {
    const most: usize = if (map.battle_map_at == null) layout.max_span else layout.battle_span;
    var plan = try Plan.read(map, json.get(keys, "map"), most, try call.within(place, "map"));
    const board = &stage.setup().board;
    board.width, board.height = .{ @intCast(plan.width), @intCast(plan.height) };
    board.has_walls = @intFromBool(plan.uses("solid"));
    if (map.battle_map_at) |offset| {
        try battle_maps.fill(&plan, stage, @ptrCast(@alignCast(stage.bytes[offset..].ptr)), state, keys, place);
    } else fillBoard(plan, board);
    const needs_places = map.battle_map_at != null and !is_saved and !plan.isBare();
    try placeUnits(plan, stage.setup().rows, state, recruits, needs_places, try call.within(place, "units"));
    return plan.text();
}

fn fillBoard(plan: Plan, board: *layout.Board) void {
    board.tiles, board.open, board.clear, board.slow = .{ @splat(0), @splat(0), @splat(0), @splat(0) };
    board.has_slow, board.has_corners = .{ @intFromBool(plan.uses("slow")), 0 };
    for (0..plan.height) |y| {
        for (0..plan.width) |x| {
            const tile, const bit = .{ plan.tile(x, y), @as(i64, 1) << @intCast(x) };
            board.tiles[y * layout.max_span + x] = plan.kind(x, y);
            if (tile.door or !tile.solid) board.open[y] |= bit;
            if (tile.cover != 0 or !tile.solid) board.clear[y] |= bit;
            if (tile.slow) board.slow[y] |= bit;
        }
        if (y > 0 and board.open_corners == 0 and (hasCorner(board.open[y - 1 ..]) or hasCorner(board.clear[y - 1 ..])))
            board.has_corners = 1;
    }
}

/// In the first two of these rows of open spaces, two touch only between two walls.
fn hasCorner(rows: []const i64) bool {
    const only_upper, const only_lower = .{ rows[0] & ~rows[1], rows[1] & ~rows[0] };
    return (only_upper >> 1 & only_lower) | (only_lower >> 1 & only_upper) != 0;
}

fn placeUnits(
    plan: Plan,
    rows: layout.RowLayout,
    state: []u8,
    recruits: []cast.Recruit,
    needs_places: bool,
    place: Text,
) Error!void {
    const taken = try call.zeros(bool, plan.width * plan.height);
    for ([_]bool{ true, false }) |has_place| for (recruits, 0..) |*recruit, index| {
        const given = json.get(recruit.keys, "at");
        const field = try call.within(try call.item(place, index), "at");
        if ((given != null) != has_place) continue;
        if (!has_place and needs_places) return call.refuseWith(field, "on this map, each unit needs a place");
        const unit = state[index * records.units.size ..];
        const span: usize = if (rows.span_at == 0) 1 else @intCast(records.short(unit, @intCast(rows.span_at)));
        const x, const y = if (given) |at| try checked(plan, taken, at, span, field) else try home(
            plan,
            taken,
            recruit.side,
            span,
            field,
        );
        for (y..y + span) |row| @memset(taken[row * plan.width + x ..][0..span], true);
        records.setShort(unit, @intCast(rows.place_at), x);
        records.setShort(unit, @intCast(rows.place_at + 2), y);
        try recruit.keys.put("at", try json.of([_]usize{ x, y }));
    };
}

fn checked(plan: Plan, taken: []const bool, at: json.Value, span: usize, field: Text) Error![2]usize {
    const pair = try json.list(at, 2, 2, field);
    const x: usize = @intCast(try json.whole(pair[0], 0, layout.battle_span - 1, field));
    const y: usize = @intCast(try json.whole(pair[1], 0, layout.battle_span - 1, field));
    const problem = if (x >= plan.width or y >= plan.height)
        try call.text("is off the {d} by {d} map", .{ plan.width, plan.height })
    else if (plan.tile(x, y).solid)
        try call.text("is {s}", .{plan.tile(x, y).name})
    else if (!plan.fits(x, y, span))
        try call.text("has no room for a unit of {d} by {d} squares", .{ span, span })
    else if (isTaken(plan, taken, x, y, span)) "is taken" else return .{ x, y };
    return call.refuse(field, "column {d}, row {d} {s}", .{ x, y, problem });
}

fn isTaken(plan: Plan, taken: []const bool, x: usize, y: usize, span: usize) bool {
    for (y..y + span) |row| for (x..x + span) |column| if (taken[row * plan.width + column]) return true;
    return false;
}

/// Near the middle of its side's edge: red on the left, blue on the right.
fn home(plan: Plan, taken: []const bool, side: u1, span: usize, field: Text) Error![2]usize {
    var best: ?[2]usize = null;
    var least: isize = std.math.maxInt(isize);
    for (0..plan.width) |column| for (0..plan.height) |row| {
        const x, const y = if (side == 0) .{ column, row } else .{ plan.width - 1 - column, plan.height - 1 - row };
        const across = @as(isize, @intCast(column)) - @intFromBool(plan.width > 4);
        const down = @as(isize, @intCast(row)) - @as(isize, @intCast(plan.height / 2));
        const remoteness = 4 * across * across + down * down;
        if (remoteness < least and plan.fits(x, y, span) and !isTaken(plan, taken, x, y, span))
            best, least = .{ .{ x, y }, remoteness };
    };
    return best orelse call.refuseWith(field, "the map has no free space for it");
}
