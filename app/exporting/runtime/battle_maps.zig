//! Writes a caller's battle map, with its thin walls and doors, into the record that rules read.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const plans = @import("plan.zig");
const records = @import("records.zig");
const Error = call.Error;
const Stage = @import("stage.zig").Stage;
const Text = call.Text;

const span = layout.battle_span;
/// A number for each row and for one more, with a bit for each column.
const Rows = [span + 1]u128;

pub fn fill(
    plan: *plans.Plan,
    stage: *Stage,
    field: *layout.BattleMap,
    state: []u8,
    keys: json.Table,
    place: Text,
) Error!void {
    const screening = field.screening;
    @memset(std.mem.asBytes(field), 0);
    field.width, field.height, field.screening = .{ @intCast(plan.width), @intCast(plan.height), screening };
    field.is_bare = 1;
    for ([_]Text{ "walls", "doors", "open_doors" }) |key| {
        if (names.same(key, "open_doors")) plan.open_doors_from = @intCast(field.door_count);
        const inner = try call.within(place, key);
        var lines = std.mem.tokenizeAny(u8, try plans.linesOf(json.get(keys, key) orelse continue, " ", inner), "\r\n");
        while (lines.next()) |line| try drawChain(field, line, !names.same(key, "walls"), inner);
    }
    const doors = try call.memory().alloc(Text, @intCast(field.door_count));
    for (doors, 0..) |*door, index| {
        door.* = try call.text("door-{d}", .{index + 1});
        records.setShort(
            state,
            @as(usize, @intCast(stage.setup().rows.doors_at)) + 2 * index,
            @intFromBool(index >= plan.open_doors_from),
        );
    }
    try stage.lists.put(call.memory(), "door", doors);
    link(field, fillTiles(plan.*, field));
    plan.field = field;
}

/// Returns the squares that a unit can be on.
fn fillTiles(plan: plans.Plan, field: *layout.BattleMap) Rows {
    var open: Rows = @splat(0);
    for (plan.tiles, 0..) |tile, kind| {
        var rows: Rows = @splat(0);
        if (tile.slow) field.slow_kinds |= @as(i64, 1) << @intCast(kind);
        for (0..plan.height) |y| for (0..plan.width) |x| if (plan.kind(x, y) == kind) {
            rows[y] |= @as(u128, 1) << @intCast(x);
            field.tiles[y * span + x] = @intCast(kind);
            field.used_kinds |= @as(i64, 1) << @intCast(kind);
            if (tile.solid or tile.cover != 0) field.is_bare = 0;
        };
        fillLayer(&field.kinds[kind].words, rows);
        for (&open, rows) |*row, more| row.* |= if (tile.door or !tile.solid) more else 0;
    }
    return open;
}

/// A wider unit fits wherever a narrower one could step along both diagonals.
fn link(field: *layout.BattleMap, open: Rows) void {
    var fits = open;
    for (&field.links, 0..) |*links, narrower| {
        var east: Rows, var south: Rows, var corner: Rows = .{ @splat(0), @splat(0), @splat(0) };
        for (0..span) |y| {
            east[y], south[y] = .{ fits[y] & fits[y] >> 1, fits[y] & fits[y + 1] };
            for (0..if (narrower == 0) span else 0) |x| {
                if (field.east_edges[y * span + x] == layout.wall) east[y] &= ~(@as(u128, 1) << @intCast(x));
                if (field.south_edges[y * span + x] == layout.wall) south[y] &= ~(@as(u128, 1) << @intCast(x));
            }
        }
        for (0..span) |y| corner[y] = east[y] & east[y + 1] & south[y] & south[y] >> 1;
        fillLayer(&links.fits, fits);
        fillLayer(&links.east, east);
        fillLayer(&links.south, south);
        fillLayer(&links.corner, corner);
        fits = corner;
    }
}

fn fillLayer(words: []i64, rows: Rows) void {
    for (0..words.len / layout.strip_words) |strip| for (rows[0..span], 1..) |row, word| {
        const shifted = if (strip == 0) row << 1 else row >> @intCast(strip * layout.strip - 1);
        words[strip * layout.strip_words + word] = @intCast(shifted & layout.all_bits);
    };
}

/// A door takes the place of any wall that it lies on. The map's own border needs neither.
fn drawChain(field: *layout.BattleMap, line: Text, is_door: bool, place: Text) Error!void {
    const corners = try cornersIn(line, field, place);
    const value = if (is_door) field.door_count + 1 else layout.wall;
    for (1..@max(1, corners.len)) |index| {
        const x, const y = corners[index - 1];
        const end_x, const end_y = corners[index];
        if (x != end_x and y != end_y)
            return call.refuse(
                place,
                "from {d},{d} to {d},{d} is a slant. Go along a row or a column",
                .{ x, y, end_x, end_y },
            );
        if (x > 0 and x < field.width) for (@min(y, end_y)..@max(y, end_y)) |row|
            try draw(field, &field.east_edges[row * span + x - 1], value, place);
        if (y > 0 and y < field.height) for (@min(x, end_x)..@max(x, end_x)) |column|
            try draw(field, &field.south_edges[(y - 1) * span + column], value, place);
    }
}

fn draw(field: *layout.BattleMap, edge: *i16, value: i16, place: Text) Error!void {
    if (edge.* > 0 and edge.* != value) return call.refuseWith(place, "two of them lie on the same side of a square");
    if (value > layout.most_doors) return call.refuse(place, "the limit is {d} doors", .{layout.most_doors});
    edge.*, field.is_bare, field.door_count = .{ value, 0, @max(field.door_count, value) };
}

fn cornersIn(line: Text, field: *const layout.BattleMap, place: Text) Error![][2]usize {
    var words = std.mem.tokenizeAny(u8, line, " \t,;()[]'");
    var corners: std.ArrayList([2]usize) = .empty;
    const is_sound = while (words.next()) |first| {
        const x = std.fmt.parseInt(i32, first, 10) catch break false;
        const y = std.fmt.parseInt(i32, words.next() orelse break false, 10) catch break false;
        const problem = "the corner {d},{d} is off the map, whose corners run from 0,0 to {d},{d}";
        if (@min(x, y) < 0 or x > field.width or y > field.height)
            return call.refuse(place, problem, .{ x, y, field.width, field.height });
        try corners.append(call.memory(), .{ @intCast(x), @intCast(y) });
    } else corners.items.len != 1;
    if (is_sound) return corners.items;
    return call.refuse(
        place,
        "give two or more corners, each as a column and a row, as in 3,0 3,5, not '{s}'",
        .{names.short(line)},
    );
}
