//! Finds a caller's unit among those that were prepared, and gives it its own numbers.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const manifest = @import("manifest.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const Error = call.Error;
const Fielding = manifest.Fielding;
const Text = call.Text;

pub const sides = [_]Text{ "red", "blue" };
pub const meta_advice = "Data of your own can go under a unit's meta, and is handed back";
pub const identity = [_]Text{ "side", "id", "name", "at" };
const longest_name = 60;

pub const Recruit = struct {
    /// All that it was given, with its build written out.
    keys: json.Table,
    entry: manifest.Entry,
    side: u1,
    /// Its own, and then each companion's.
    pieces: []u8,
};

pub fn pieceSize(fielding: Fielding) usize {
    var size = records.units.size;
    for (fielding.arrays) |array| size += array.size;
    return size;
}

pub fn recruit(fielding: Fielding, given: json.Value, place: Text) Error!Recruit {
    const keys = try withBuild(fielding, try json.withoutNulls(try json.keyed(given, place)), place);
    const side = try json.pick(try json.need(keys, "side", place), &sides, "side", try call.within(place, "side"));
    if (keys.contains("count") and records.find(fielding.unit_keys, "count") == null)
        return call.refuseWith(try call.within(place, "count"), "list each unit by itself");
    var rest = try keys.clone();
    for (identity) |key| _ = rest.orderedRemove(key);
    for (rest.keys()) |key| if (!names.has(fielding.known_keys, key))
        return call.refuse(place, "{s}\n{s}", .{ try names.unknown(key, fielding.known_keys, "key"), meta_advice });
    const entry = if (fielding.unit_keys.len > 0) fielding.entries[0] else try entryFor(fielding, rest, place);
    if (!entry.sides[side]) return call.refuse(place, "this unit cannot be on the {s} side", .{sides[side]});
    const size = pieceSize(fielding) * (1 + entry.companions.len);
    const pieces = (try entry.pieces.inflated())[if (side == 1 and entry.sides[0]) size else 0..][0..size];
    for (entry.numbers) |number| {
        const value = if (number.needed) try json.need(rest, number.key, place) else json.get(rest, number.key) orelse
            continue;
        const whole = try json.whole(value, number.low, number.high, try call.within(place, number.key));
        for (number.places) |offset| records.setShort(pieces, offset, whole);
    }
    return .{ .keys = keys, .entry = entry, .side = @intCast(side), .pieces = pieces };
}

/// Empty if it has none.
pub fn label(keys: json.Table, key: Text, place: Text) Error!Text {
    const field = try call.within(place, key);
    const text = try json.word(json.get(keys, key) orelse return "", field);
    const is_short = (std.unicode.utf8CountCodepoints(text) catch text.len) <= longest_name;
    for (text) |letter| if (std.ascii.isControl(letter) or !is_short)
        return call.refuse(field, "give one line of at most {d} characters", .{longest_name});
    return text;
}

fn withBuild(fielding: Fielding, given: json.Table, place: Text) Error!json.Table {
    if (fielding.builds.len == 0) return given;
    const name = json.get(given, "build") orelse return given;
    const known = try call.memory().alloc(Text, fielding.builds.len);
    for (known, fielding.builds) |*each, build| each.* = build.name;
    const build = fielding.builds[try json.pick(name, known, "build", try call.within(place, "build"))];
    var keys = (try json.parse(build.keys)).object;
    for (given.keys(), given.values()) |key, value| {
        const stock = keys.getPtr(key);
        if (stock != null and stock.?.* == .object and value == .object) {
            for (value.object.keys(), value.object.values()) |inner, each| try stock.?.object.put(inner, each);
        } else if (!names.same(key, "build")) try keys.put(key, value);
    }
    return keys;
}

fn entryFor(fielding: Fielding, keys: json.Table, place: Text) Error!manifest.Entry {
    var rest = try keys.clone();
    for (fielding.numbers) |key| _ = rest.orderedRemove(key);
    const exact = try json.canonical(.{ .object = keys }, names.plain);
    const general = try json.canonical(.{ .object = rest }, names.plain);
    for (fielding.entries) |entry| if (names.has(entry.spellings, exact)) return entry;
    for (fielding.entries) |entry| {
        var settable: usize = 0;
        for (entry.numbers) |number| settable += @intFromBool(keys.contains(number.key));
        if (names.has(entry.spellings, general) and settable == keys.count() - rest.count()) return entry;
    }
    const offered = try call.memory().alloc(Text, fielding.entries.len);
    for (offered, fielding.entries) |*each, entry| each.* = entry.keys;
    const wanted = try json.shown(.{ .object = keys });
    const advice = "If the game allows it, put it in a scenario file and export again with --add FILE";
    const nearest = try names.nearest(wanted, offered, 1) orelse offered[0];
    return call.refuse(place, "no unit like {s} was exported. The nearest is {s}\n{s}", .{ wanted, nearest, advice });
}
