//! Reads a request's values, with an error that names the one at fault, and builds a reply's.

const std = @import("std");
const call = @import("call.zig");
const names = @import("names.zig");
const Error = call.Error;
const Text = call.Text;

pub const Value = std.json.Value;
pub const Table = std.json.ObjectMap;

const deepest = 100;
const largest_exact = 1 << 53;

/// Numbers stay as they were written, so that the caller's own data comes back unchanged.
pub fn parse(source: Text) Error!Value {
    const options: std.json.ParseOptions = .{
        .parse_numbers = false,
        .duplicate_field_behavior = .use_last,
        .allocate = .alloc_always,
    };
    const value = std.json.parseFromSliceLeaky(Value, call.memory(), source, options) catch |problem|
        return if (problem == error.OutOfMemory) error.OutOfMemory else call.refuseWith("", "the request is not JSON");
    return if (fits(value, deepest)) value else call.refuse("", "the request is nested over {d} deep", .{deepest});
}

fn fits(value: Value, depth: usize) bool {
    const inner = switch (value) {
        .array => |array| array.items,
        .object => |object| object.values(),
        else => return true,
    };
    for (inner) |each| if (depth == 0 or !fits(each, depth - 1)) return false;
    return true;
}

pub fn written(value: Value) Error!Text {
    return std.json.Stringify.valueAlloc(call.memory(), value, .{});
}

pub fn shown(value: Value) Error!Text {
    return names.short(try written(value));
}

pub fn newTable() Table {
    return .init(call.memory());
}

pub fn newList() std.json.Array {
    return .init(call.memory());
}

/// A struct becomes a table, and a slice a list.
pub fn of(given: anytype) Error!Value {
    const Type = @TypeOf(given);
    if (Type == Value) return given;
    if (Type == Table) return .{ .object = given };
    if (Type == std.json.Array) return .{ .array = given };
    switch (@typeInfo(Type)) {
        .null => return .null,
        .bool => return .{ .bool = given },
        .int, .comptime_int => return .{ .integer = @intCast(given) },
        .float => return .{ .float = given },
        .optional => return if (given) |present| of(present) else .null,
        .@"struct" => |info| {
            var result = newTable();
            inline for (info.fields) |field| try result.put(field.name, try of(@field(given, field.name)));
            return .{ .object = result };
        },
        else => {
            if (std.meta.Elem(Type) == u8) return .{ .string = given };
            var result = newList();
            for (given) |each| try result.append(try of(each));
            return .{ .array = result };
        },
    }
}

/// Null counts as left out.
pub fn get(from: Table, key: Text) ?Value {
    const value = from.get(key) orelse return null;
    return if (value == .null) null else value;
}

pub fn need(from: Table, key: Text, place: Text) Error!Value {
    return get(from, key) orelse call.refuseWith(try call.within(place, key), "this is missing");
}

pub fn table(value: Value, field: Text) Error!Table {
    return if (value == .object) value.object else call.refuse(field, "expected a table, not {s}", .{try shown(value)});
}

/// A copy, with its keys spelt as ours are.
pub fn keyed(value: Value, field: Text) Error!Table {
    const given = try table(value, field);
    var result = newTable();
    for (given.keys(), given.values()) |key, each| {
        if (try result.fetchPut(try names.asKey(key), each) != null)
            return call.refuse(field, "the key '{s}' is given twice", .{names.short(key)});
    }
    return result;
}

pub fn withoutNulls(given: Table) Error!Table {
    var result = newTable();
    for (given.keys(), given.values()) |key, each| if (each != .null) try result.put(key, each);
    return result;
}

pub fn only(given: Table, known: []const Text, field: Text) Error!void {
    for (given.keys()) |key| if (!names.has(known, key))
        return call.refuseWith(try call.within(field, names.short(key)), try names.unknown(key, known, "key"));
}

pub fn list(value: Value, least: usize, most: usize, field: Text) Error![]Value {
    if (value == .array and value.array.items.len >= least and value.array.items.len <= most) return value.array.items;
    const limit = if (least == most) "" else if (least == 0) "at most " else try call.text("{d} to ", .{least});
    return call.refuse(field, "expected a list of {s}{d}, not {s}", .{ limit, most, try shown(value) });
}

/// A number serves as a name.
pub fn word(value: Value, field: Text) Error!Text {
    return switch (value) {
        .string, .number_string => |text| text,
        else => call.refuse(field, "expected a name, not {s}", .{try shown(value)}),
    };
}

pub fn pick(value: Value, known: []const Text, what: Text, field: Text) Error!usize {
    return names.pick(try word(value, field), known, what, field);
}

pub fn real(value: Value) ?f64 {
    return switch (value) {
        .integer => |number| @floatFromInt(number),
        .string, .number_string => |text| std.fmt.parseFloat(f64, text) catch null,
        else => null,
    };
}

pub fn whole(value: Value, low: i64, high: i64, field: Text) Error!i64 {
    if (exactly(value)) |number| if (number >= low and number <= high) return number;
    return call.refuse(field, "expected a whole number from {d} to {d}, not {s}", .{ low, high, try shown(value) });
}

fn exactly(value: Value) ?i64 {
    if (value == .string or value == .number_string) {
        const text = if (value == .string) value.string else value.number_string;
        if (std.fmt.parseInt(i64, text, 10)) |number| return number else |_| {}
    }
    const number = real(value) orelse return null;
    return if (@abs(number) < largest_exact and number == @round(number)) @intFromFloat(number) else null;
}

pub fn truth(value: Value, field: Text) Error!bool {
    if (value == .bool) return value.bool;
    if (exactly(value)) |number| if (number == 0 or number == 1) return number == 1;
    return call.refuse(field, "expected true or false, not {s}", .{try shown(value)});
}

pub fn flag(from: Table, key: Text) Error!bool {
    return truth(get(from, key) orelse return false, key);
}

/// The same for two values that differ only in the order of their keys, or in how a number is written.
pub fn canonical(value: Value, comptime spell: fn (Text) Error!Text) Error!Text {
    var parts: std.ArrayList(Text) = .empty;
    switch (value) {
        .string => |text| return spell(text),
        .number_string => |text| return if (exactly(value)) |number| call.text("{d}", .{number}) else text,
        .array => |array| for (array.items) |each| try parts.append(call.memory(), try canonical(each, spell)),
        .object => |object| for (object.keys(), object.values()) |key, each| {
            try parts.append(call.memory(), try call.text("{s}:{s}", .{ try spell(key), try canonical(each, spell) }));
        },
        else => return written(value),
    }
    if (value == .object) std.sort.heap(Text, parts.items, {}, comesFirst);
    const inside = try std.mem.join(call.memory(), ",", parts.items);
    return if (value == .object) call.text("{{{s}}}", .{inside}) else call.text("[{s}]", .{inside});
}

pub fn equal(one: Value, other: Value) Error!bool {
    return names.same(try canonical(one, quoted), try canonical(other, quoted));
}

fn quoted(text: Text) Error!Text {
    return written(.{ .string = text });
}

fn comesFirst(_: void, one: Text, other: Text) bool {
    return std.mem.lessThan(u8, one, other);
}
