//! A map as plain data: its tiles and, on a battle map, what lies between them.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const Error = call.Error;
const Text = call.Text;

pub const Plan = struct {
    tiles: []const manifest.Tile,
    width: usize,
    height: usize,
    kinds: []const u8,
    /// Once its walls and doors are read.
    field: ?*const layout.BattleMap = null,
    open_doors_from: usize = 0,

    /// Spaces, blank lines and letter case mean nothing.
    pub fn read(map: manifest.Map, given: ?json.Value, most: usize, place: Text) Error!Plan {
        const written = if (given) |value| try linesOf(value, "", place) else "";
        const is_blank = std.mem.trim(u8, written, &std.ascii.whitespace).len == 0;
        var lines = std.mem.tokenizeAny(u8, if (is_blank) map.usual else written, "\r\n");
        var kinds: std.ArrayList(u8) = .empty;
        var width: usize, var height: usize = .{ 0, 0 };
        while (lines.next()) |line| {
            var letters = std.unicode.Utf8View.initUnchecked(line).iterator();
            var x: usize = 0;
            while (letters.nextCodepointSlice()) |letter| {
                if (std.ascii.isWhitespace(letter[0])) continue;
                try kinds.append(call.memory(), try kindOf(map.tiles, letter, x, height, place));
                x += 1;
            }
            if (x == 0) continue;
            if (height > 0 and x != width)
                return call.refuse(place, "row {d} has {d} spaces, but row 0 has {d}", .{ height, x, width });
            width, height = .{ x, height + 1 };
        }
        if (@max(width, height) > most)
            return call.refuse(place, "it is {d} by {d}, and the limit is {d} by {d}", .{ width, height, most, most });
        return .{ .tiles = map.tiles, .width = width, .height = height, .kinds = kinds.items };
    }

    pub fn kind(plan: Plan, x: usize, y: usize) u8 {
        return plan.kinds[y * plan.width + x];
    }

    pub fn tile(plan: Plan, x: usize, y: usize) manifest.Tile {
        return plan.tiles[plan.kind(x, y)];
    }

    pub fn uses(plan: Plan, comptime quality: Text) bool {
        for (plan.kinds) |each| if (@field(plan.tiles[each], quality)) return true;
        return false;
    }

    pub fn isBare(plan: Plan) bool {
        return plan.field.?.is_bare != 0;
    }

    /// Where a unit can start: on nothing solid, and astride no wall or shut door.
    pub fn fits(plan: Plan, x: usize, y: usize, span: usize) bool {
        if (x + span > plan.width or y + span > plan.height) return false;
        for (y..y + span) |row| for (x..x + span) |column| {
            if (plan.tile(column, row).solid) return false;
            const field, const square = .{ plan.field orelse continue, row * layout.battle_span + column };
            if (column + 1 < x + span and plan.blocks(field.east_edges[square])) return false;
            if (row + 1 < y + span and plan.blocks(field.south_edges[square])) return false;
        };
        return true;
    }

    fn blocks(plan: Plan, edge: i16) bool {
        return edge == layout.wall or (edge > 0 and edge <= plan.open_doors_from);
    }

    pub fn text(plan: Plan) Error!Text {
        var result: std.ArrayList(u8) = .empty;
        for (plan.kinds, 0..) |each, index| {
            if (index > 0 and index % plan.width == 0) try result.append(call.memory(), '\n');
            try result.appendSlice(call.memory(), plan.tiles[each].symbol);
        }
        return result.items;
    }
};

/// Text of several lines may also be a list of them, and each of those a list of parts.
pub fn linesOf(value: json.Value, gap: Text, place: Text) Error!Text {
    if (value != .array) return json.word(value, place);
    const lines = try call.memory().alloc(Text, value.array.items.len);
    for (lines, value.array.items) |*line, given| line.* = try joined(given, gap, place);
    return std.mem.join(call.memory(), "\n", lines);
}

fn joined(value: json.Value, gap: Text, place: Text) Error!Text {
    if (value != .array) return json.word(value, place);
    const parts = try call.memory().alloc(Text, value.array.items.len);
    for (parts, value.array.items) |*part, given| part.* = try joined(given, gap, place);
    return std.mem.join(call.memory(), gap, parts);
}

fn kindOf(tiles: []const manifest.Tile, letter: Text, x: usize, y: usize, place: Text) Error!u8 {
    for (tiles, 0..) |each, index| if (std.ascii.eqlIgnoreCase(each.symbol, letter)) return @intCast(index);
    const known = try call.memory().alloc(Text, tiles.len);
    for (known, tiles) |*line, each| line.* = try call.text("{s} for {s}", .{ each.symbol, each.name });
    const legend = try std.mem.join(call.memory(), ", ", known);
    return call.refuse(place, "unknown tile '{s}' at column {d}, row {d}. Use {s}", .{ letter, x, y, legend });
}
