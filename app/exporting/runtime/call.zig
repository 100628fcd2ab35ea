//! The memory of the call that is being answered, and how it is refused.

const std = @import("std");

pub const Error = error{ Refused, OutOfMemory };
pub const Text = []const u8;

pub const Call = struct {
    /// Lasts until the next call.
    arena: std.heap.ArenaAllocator = .init(std.heap.page_allocator),
    /// Lasts until a bot's next decision.
    work: std.heap.ArenaAllocator = .init(std.heap.page_allocator),
    chance: std.Random.SplitMix64,
    message: Text = "",
    field: Text = "",
};

/// Compiled rules ask for memory, and can be handed nothing to ask with.
pub threadlocal var current: *Call = undefined;

pub fn memory() std.mem.Allocator {
    return current.arena.allocator();
}

pub fn zeros(Item: type, count: usize) Error![]align(16) Item {
    const items = try memory().alignedAlloc(Item, .@"16", count);
    @memset(std.mem.sliceAsBytes(items), 0);
    return items;
}

pub fn copy(bytes: Text) Error![]align(16) u8 {
    const other = try memory().alignedAlloc(u8, .@"16", bytes.len);
    @memcpy(other, bytes);
    return other;
}

pub fn text(comptime format: Text, arguments: anytype) Error!Text {
    return std.fmt.allocPrint(memory(), format, arguments);
}

pub fn within(place: Text, key: Text) Error!Text {
    return if (place.len == 0) key else text("{s}.{s}", .{ place, key });
}

pub fn item(place: Text, index: usize) Error!Text {
    return text("{s}[{d}]", .{ place, index });
}

/// `field` is the path of what is at fault in the request.
pub fn refuse(field: Text, comptime format: Text, arguments: anytype) Error {
    return refuseWith(field, try text(format, arguments));
}

pub fn refuseWith(field: Text, problem: Text) Error {
    current.field = field;
    current.message = if (field.len == 0) problem else try text("{s}: {s}", .{ field, problem });
    return error.Refused;
}
