//! Names as people type them.

const std = @import("std");
const call = @import("call.zig");
const Error = call.Error;
const Text = call.Text;

const most_listed = 20;
const longest = 60;

pub fn same(one: Text, other: Text) bool {
    return std.mem.eql(u8, one, other);
}

/// Letter case, and spaces or underscores for hyphens, make no difference.
pub fn plain(name: Text) Error!Text {
    var result: std.ArrayList(u8) = try .initCapacity(call.memory(), name.len);
    for (std.mem.trim(u8, name, &std.ascii.whitespace)) |letter| {
        const is_gap = letter == '_' or letter == '-' or std.ascii.isWhitespace(letter);
        if (is_gap and result.getLastOrNull() == '-') continue;
        result.appendAssumeCapacity(if (is_gap) '-' else std.ascii.toLower(letter));
    }
    return result.items;
}

pub fn asKey(name: Text) Error!Text {
    const key = @constCast(try plain(name));
    std.mem.replaceScalar(u8, key, '-', '_');
    return key;
}

pub fn has(known: []const Text, name: Text) bool {
    return place(known, name) != null;
}

pub fn place(known: []const Text, name: Text) ?usize {
    for (known, 0..) |each, index| if (same(each, name)) return index;
    return null;
}

/// The place of the known name that `name` spells.
pub fn pick(name: Text, known: []const Text, what: Text, field: Text) Error!usize {
    if (place(known, name)) |index| return index;
    const wanted = try plain(name);
    for (known, 0..) |each, index| if (same(try plain(each), wanted)) return index;
    return call.refuseWith(field, try unknown(name, known, what));
}

pub fn unknown(name: Text, known: []const Text, what: Text) Error!Text {
    const start = try call.text("unknown {s} '{s}'", .{ what, short(name) });
    if (try nearest(name, known, 3)) |meant| return call.text("{s}. Did you mean '{s}'?", .{ start, meant });
    return call.text("{s}. Choose from: {s}", .{ start, try listed(known, most_listed) });
}

pub fn listed(known: []const Text, most: usize) Error!Text {
    const some = try std.mem.join(call.memory(), ", ", known[0..@min(known.len, most)]);
    return if (known.len > most) call.text("{s}, ...", .{some}) else some;
}

pub fn short(name: Text) Text {
    var end = @min(name.len, 2 * longest);
    while (end < name.len and name[end] & 0xc0 == 0x80) end -= 1; // not within a letter
    return name[0..end];
}

/// The fewest edits away, if at most one letter in `share` needs one.
pub fn nearest(name: Text, known: []const Text, share: usize) Error!?Text {
    const wanted = try plain(short(name));
    var best: ?Text = null;
    var fewest = wanted.len / share + 1;
    for (known) |each| {
        const needed = try edits(wanted, try plain(each));
        if (needed < fewest) best, fewest = .{ each, needed };
    }
    return best;
}

fn edits(one: Text, other: Text) Error!usize {
    const row = try call.zeros(usize, other.len + 1);
    for (row, 0..) |*cell, index| cell.* = index;
    for (one) |letter| {
        var diagonal = row[0];
        row[0] += 1;
        for (other, 1..) |against, index| {
            const changed = diagonal + @intFromBool(letter != against);
            diagonal = row[index];
            row[index] = @min(changed, row[index] + 1, row[index - 1] + 1);
        }
    }
    return row[other.len];
}
