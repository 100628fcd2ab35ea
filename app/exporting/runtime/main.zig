//! What an exported game offers to its caller: `quintain.h` describes it.

const std = @import("std");
const builtin = @import("builtin");
const call = @import("call.zig");
const json = @import("json.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Service = @import("service.zig").Service;
const Text = call.Text;

pub const panic = if (builtin.mode == .ReleaseSafe) std.debug.simple_panic else std.debug.no_panic;

const longest_request = 1_000_000;
const memory_kept = 8 << 20;
const no_memory = "{\"id\":null,\"error\":{\"message\":\"there is not enough memory\",\"fields\":[]}}";

const Engine = struct { call: call.Call, service: Service = .{}, reply: json.Value = .null };

export fn quintain_open() ?*Engine {
    const engine = std.heap.page_allocator.create(Engine) catch return null;
    const now: u64 = @bitCast(rules.host_seconds());
    engine.* = .{ .call = .{ .chance = .init(now ^ @intFromPtr(engine)) } };
    return engine;
}

export fn quintain_close(given: ?*Engine) void {
    const engine = given orelse return;
    engine.service.deinit();
    engine.call.arena.deinit();
    engine.call.work.deinit();
    std.heap.page_allocator.destroy(engine);
}

export fn quintain_call(given: ?*Engine, request: ?[*:0]const u8) ?[*:0]const u8 {
    const engine = given orelse return null;
    const source = std.mem.span(request orelse "");
    // The request may lie in the last reply.
    const own = std.heap.page_allocator.dupe(
        u8,
        source[0..@min(source.len, longest_request + 1)],
    ) catch return no_memory;
    defer std.heap.page_allocator.free(own);
    call.current, engine.reply = .{ &engine.call, .null };
    _ = engine.call.arena.reset(.{ .retain_with_limit = memory_kept });
    _ = engine.call.work.reset(.{ .retain_with_limit = memory_kept });
    engine.call.message, engine.call.field = .{ "", "" };
    engine.reply = replyTo(engine, own) catch return no_memory;
    return terminated(engine.reply) catch no_memory;
}

export fn quintain_find(given: ?*Engine, path: ?[*:0]const u8) ?[*:0]const u8 {
    const engine = given orelse return null;
    var steps = std.mem.tokenizeScalar(u8, std.mem.span(path orelse return null), '.');
    var value = engine.reply;
    call.current = &engine.call;
    while (steps.next()) |step| value = switch (value) {
        .object => |table| table.get(step) orelse return null,
        .array => |list| item(list.items, std.fmt.parseInt(usize, step, 10) catch return null) orelse return null,
        else => return null,
    };
    if (value == .null) return null;
    return if (value == .string) call.memory().dupeZ(u8, value.string) catch null else terminated(value) catch null;
}

fn item(items: []const json.Value, index: usize) ?json.Value {
    return if (index < items.len) items[index] else null;
}

fn terminated(value: json.Value) Error![:0]const u8 {
    return call.memory().dupeZ(u8, try json.written(value));
}

fn replyTo(engine: *Engine, source: Text) Error!json.Value {
    var id: json.Value = .null;
    const result = answer(engine, source, &id) catch |problem| {
        if (problem == error.OutOfMemory) return problem;
        const fields: []const Text = if (engine.call.field.len > 0) &.{engine.call.field} else &.{};
        return json.of(.{ .id = id, .@"error" = .{ .message = engine.call.message, .fields = fields } });
    };
    return json.of(.{ .id = id, .result = result });
}

fn answer(engine: *Engine, source: Text, id: *json.Value) Error!json.Value {
    if (source.len > longest_request) return call.refuseWith("", "a request is at most 1 MB");
    var request = try json.table(try json.parse(source), "the request");
    if (request.fetchOrderedRemove("id")) |found| id.* = found.value;
    const name = try json.word(try json.need(request, "call", ""), "call");
    _ = request.orderedRemove("call");
    return engine.service.answer(name, request);
}

/// JavaScript can write only into this module's memory, so it asks for room for each request.
fn reserve(size: usize) callconv(.c) ?[*]u8 {
    const room = struct {
        var bytes: std.ArrayList(u8) = .empty;
    };
    room.bytes.resize(std.heap.page_allocator, size) catch return null;
    return room.bytes.items.ptr;
}

comptime {
    if (builtin.cpu.arch.isWasm()) @export(&reserve, .{ .name = "quintain_reserve" });
}
