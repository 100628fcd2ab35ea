//! Records as plain values, by the names of their fields.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const manifest = @import("manifest.zig");
const names = @import("names.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Field = manifest.Field;
const Text = call.Text;
const Value = json.Value;
const game = manifest.game;

pub const state = game.records[0];
pub const units = state[state.len - 1];
pub const unit = game.records[units.record];
pub const Lists = std.StringArrayHashMapUnmanaged([]const Text);

pub fn find(fields: []const Field, name: Text) ?Field {
    for (fields) |field| if (names.same(field.name, name)) return field;
    return null;
}

pub fn keysOf(fields: []const Field) Error![]Text {
    const keys = try call.memory().alloc(Text, fields.len);
    for (keys, fields) |*key, field| key.* = field.name;
    return keys;
}

pub fn short(bytes: Text, offset: usize) i16 {
    return std.mem.readInt(i16, bytes[offset..][0..2], .little);
}

pub fn setShort(bytes: []u8, offset: usize, number: anytype) void {
    std.mem.writeInt(i16, bytes[offset..][0..2], @intCast(number), .little);
}

fn fetch(field: Field, bytes: Text) i64 {
    return if (field.size == 2) short(bytes, 0) else std.mem.readInt(i64, bytes[0..8], .little);
}

fn store(field: Field, bytes: []u8, number: i64) void {
    if (field.size == 2) setShort(bytes, 0, number) else std.mem.writeInt(i64, bytes[0..8], number, .little);
}

/// A number from the rules is never trusted to be a place in a list.
pub fn named(list: []const Text, place: i64) Error!Text {
    return if (place >= 0 and place < list.len) list[@intCast(place)] else rules.broken();
}

fn used(field: Field, bytes: Text, lists: Lists) usize {
    if (field.count_at) |offset| return @min(field.length, @max(0, short(bytes, offset)));
    return if (lists.get(field.keyed_by)) |keys| @min(field.length, keys.len) else field.length;
}

fn isKeyed(field: Field) bool {
    return field.keyed_by.len > 0 and field.kind != .record and field.kind != .space;
}

pub fn dump(fields: []const Field, bytes: Text, lists: Lists) Error!json.Table {
    var result = json.newTable();
    for (fields) |field| {
        const held = bytes[field.offset..];
        if (field.length == 0) {
            if (!field.added or fetch(field, held) != field.default)
                try result.put(field.name, try dumpItem(field, held, lists));
            continue;
        }
        var all: Value = if (isKeyed(field)) .{ .object = json.newTable() } else .{ .array = json.newList() };
        for (0..used(field, bytes, lists)) |index| {
            const one = held[index * field.size ..];
            if (all == .array) {
                try all.array.append(try dumpItem(field, one, lists));
            } else if (fetch(field, one) != field.default) {
                try all.object.put(lists.get(field.keyed_by).?[index], try dumpItem(field, one, lists));
            }
        }
        try result.put(field.name, all);
    }
    return result;
}

fn dumpItem(field: Field, bytes: Text, lists: Lists) Error!Value {
    if (field.kind == .record) return json.of(try dump(game.records[field.record], bytes, lists));
    if (field.kind == .space) return json.of([_]i16{ short(bytes, 0), short(bytes, 2) });
    const number = fetch(field, bytes);
    switch (field.kind) {
        .flag => return json.of(number != 0),
        .long => return json.of(try call.text("{d}", .{number})), // JavaScript would round it
        .name => return json.of(try named(field.labels, number)),
        .reference => return if (number == -1) .null else json.of(try named(lists.get(field.refers_to).?, number)),
        .names => {
            var some = json.newList();
            for (field.labels, 0..) |label, bit|
                if (number >> @intCast(bit) & 1 == 1) try some.append(try json.of(label));
            return json.of(some);
        },
        else => return if (number < field.low or number > field.high) rules.broken() else json.of(number),
    }
}

pub const Reader = struct {
    lists: Lists,
    /// Every field must be given.
    whole: bool,

    pub fn load(reader: Reader, fields: []const Field, bytes: []u8, data: json.Table, place: Text) Error!void {
        for (data.keys()) |key| if (find(fields, key) == null)
            return call.refuseWith(place, try names.unknown(key, try keysOf(fields), "key"));
        for (fields) |field| {
            const inner = try call.within(place, field.name);
            if (data.get(field.name)) |value| {
                try reader.loadField(field, bytes, value, inner);
            } else if (reader.whole) {
                if (!field.added) return call.refuseWith(inner, "this is missing");
                store(field, bytes[field.offset..], field.default);
            }
        }
    }

    pub fn loadField(reader: Reader, field: Field, bytes: []u8, value: Value, place: Text) Error!void {
        const held = bytes[field.offset..];
        if (field.length == 0) return reader.loadItem(field, held, value, place);
        if (isKeyed(field)) {
            const given = try json.table(value, place);
            const keys = reader.lists.get(field.keyed_by).?[0..used(field, bytes, reader.lists)];
            for (0..keys.len) |index| store(field, held[index * field.size ..], field.default);
            for (given.keys(), given.values()) |key, each| {
                const index = try names.pick(key, keys, field.keyed_by, place);
                try reader.loadItem(field, held[index * field.size ..], each, try call.within(place, key));
            }
            return;
        }
        if (field.count_at) |offset| setShort(bytes, offset, (try json.list(value, 0, field.length, place)).len);
        const count = used(field, bytes, reader.lists);
        for (try json.list(value, count, count, place), 0..) |each, index|
            try reader.loadItem(field, held[index * field.size ..], each, try call.item(place, index));
    }

    fn loadItem(reader: Reader, field: Field, bytes: []u8, value: Value, place: Text) Error!void {
        switch (field.kind) {
            .record => try reader.load(game.records[field.record], bytes, try json.table(value, place), place),
            .space => for (try json.list(value, 2, 2, place), 0..) |each, axis| {
                setShort(bytes, 2 * axis, try json.whole(each, field.low, field.high, place));
            },
            .flag => store(field, bytes, @intFromBool(try json.truth(value, place))),
            .number, .long => store(field, bytes, try json.whole(value, field.low, field.high, place)),
            .name => store(field, bytes, @intCast(try json.pick(value, field.labels, "value", place))),
            .reference => {
                if (value == .null) return store(field, bytes, -1);
                const known = reader.lists.get(field.refers_to).?;
                store(field, bytes, @intCast(try json.pick(value, known, field.refers_to, place)));
            },
            .names => {
                var bits: i64 = 0;
                for (try json.list(value, 0, 200, place)) |each|
                    bits |= @as(i64, 1) << @intCast(try json.pick(each, field.labels, "value", place));
                store(field, bytes, bits);
            },
        }
    }
};

/// Makes true each field that `data`, which has been loaded, gives.
pub fn mark(fields: []const Field, bytes: []u8, data: json.Table) void {
    for (fields) |field| {
        const value = data.get(field.name) orelse continue;
        if (field.count_at) |offset| setShort(bytes, offset, 1);
        if (field.kind != .record) {
            @memset(bytes[field.offset..][0 .. field.size * @max(1, field.length)], 1);
        } else for (if (value == .array) value.array.items else &[_]Value{value}, 0..) |each, index| {
            mark(game.records[field.record], bytes[field.offset + index * field.size ..], each.object);
        }
    }
}
