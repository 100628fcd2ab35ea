//! Makes a scenario of the caller's units and map.

const std = @import("std");
const call = @import("call.zig");
const cast = @import("cast.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const maps = @import("maps.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const stages = @import("stage.zig");
const Error = call.Error;
const Fielding = manifest.Fielding;
const Stage = stages.Stage;
const Text = call.Text;
const game = manifest.game;

const advice = "Put the scenario in a file, and export again with --add FILE";

pub fn compose(given: json.Table, format: ?i64, place: Text) Error!Stage {
    const fielding = game.fielding orelse
        return call.refuse(place, "this game can play only the scenarios that were exported with it. {s}", .{advice});
    var stage = try Stage.of(fielding.base);
    var keys = try checkedKeys(fielding, stage, try json.keyed(.{ .object = given }, place), format, place);
    const units = try call.within(place, "units");
    const listed = try json.list(try json.need(keys, "units", place), 0, fielding.most_units, units);
    const recruits = try call.memory().alloc(cast.Recruit, listed.len);
    for (recruits, listed, 0..) |*each, unit, index|
        each.* = try cast.recruit(fielding, unit, try call.item(units, index));
    try nameTheNameless(recruits, units);
    try enrol(fielding, &stage, recruits, units);
    try mergeLists(fielding, &stage, recruits, units);
    try nameEntries(fielding, &stage, &keys, place);

    const state = try call.zeros(u8, game.state_bytes);
    const opening = std.mem.asBytes(&stage.setup().opening);
    @memcpy(
        state[layout.position_start..records.units.offset],
        opening[0 .. records.units.offset - layout.position_start],
    );
    var companion = recruits.len;
    for (recruits, 0..) |recruit, index| {
        try install(fielding, stage, state, recruit, index, companion);
        try fillByName(fielding, stage, state, recruit, index, try call.item(units, index));
        companion += recruit.entry.companions.len;
    }
    const reader: records.Reader = .{ .lists = stage.lists, .whole = false };
    for (fielding.setup_keys) |field| if (json.get(keys, field.name)) |value|
        try reader.loadField(field, stage.bytes, value, try call.within(place, field.name));
    if (json.get(keys, "rounds")) |rounds|
        stage.setup().rounds = @intCast(try json.whole(rounds, 1, layout.max_rounds, try call.within(place, "rounds")));
    const rows = if (fielding.map) |map|
        try maps.lay(map, &stage, state, keys, recruits, format != null, place)
    else
        null;
    try arrange(stage, state, place);
    stage.saved = if (format == null) try asSaved(fielding, stage, given, recruits, rows) else try asGiven(given);
    return stage;
}

fn checkedKeys(fielding: Fielding, base: Stage, keys: json.Table, format: ?i64, place: Text) Error!json.Table {
    var known: std.ArrayList(Text) = .empty;
    const map_keys: []const Text = if (fielding.map) |map| maps.keysOf(map) else &.{};
    for ([_][]const Text{
        &.{ "units", "rounds" },
        map_keys,
        try records.keysOf(fielding.setup_keys),
        fielding.fixed,
    }) |more|
        try known.appendSlice(call.memory(), more);
    for (keys.keys()) |key| if (!names.has(known.items, key) and !names.has(&stages.remarks, key)) {
        const problem = try names.unknown(key, known.items, "key");
        return call.refuse(place, "{s}\nAn exported game reads no other. {s}", .{ problem, advice });
    };
    for (fielding.fixed) |key| {
        const nothing: json.Value = .{ .object = json.newTable() };
        const value = keys.get(key) orelse if (format == null) continue else nothing;
        if (!try json.equal(value, base.saved.get(key) orelse nothing) or (format orelse base.format) != base.format)
            return call.refuseWith(try call.within(place, key), other_rules);
    }
    return keys;
}

pub const other_rules = "the game was exported with other rules than these. Export it again with --rules or --set";

/// If the game names them after what they are, with a number where there are several.
fn nameTheNameless(recruits: []cast.Recruit, place: Text) Error!void {
    const taken = try call.memory().alloc(Text, recruits.len);
    for (taken, recruits, 0..) |*name, recruit, index|
        name.* = try cast.label(recruit.keys, "name", try call.item(place, index));
    for (taken, recruits) |*name, *recruit| {
        const kind = recruit.entry.name;
        if (name.len > 0 or kind.len == 0) continue;
        var alike: usize = 0;
        for (recruits) |other| alike += @intFromBool(names.same(other.entry.name, kind));
        name.* = for (@intFromBool(alike > 1)..recruits.len + 2) |number| {
            const free = if (number == 0) kind else try call.text("{s} {d}", .{ kind, number });
            if (!names.has(taken, free)) break free;
        } else unreachable;
        try recruit.keys.put("name", try json.of(name.*));
    }
}

/// The scenario's units come first, and then their companions.
fn enrol(fielding: Fielding, stage: *Stage, recruits: []const cast.Recruit, place: Text) Error!void {
    var members: std.ArrayList(manifest.Member) = .empty;
    var counts = [_]usize{ 0, 0 };
    for (recruits, 0..) |recruit, index| {
        const inner = try call.item(place, index);
        var id = std.mem.trim(u8, try cast.label(recruit.keys, "id", inner), " ");
        if (id.len == 0) id = try call.text("{s}_{d}", .{ cast.sides[recruit.side], counts[recruit.side] });
        const name = try cast.label(recruit.keys, "name", inner);
        try members.append(call.memory(), .{ .id = id, .name = if (name.len > 0) name else id, .side = recruit.side });
        counts[recruit.side] += 1;
    }
    for (recruits, 0..) |recruit, index| for (recruit.entry.companions) |companion| {
        const owner = members.items[index];
        const id = try call.text("{s}_{s}", .{ owner.id, companion });
        const name = try call.text("{s}'s {s}", .{ owner.name, companion });
        try members.append(call.memory(), .{ .id = id, .name = name, .side = owner.side });
    };
    for (counts, cast.sides) |count, side| if (count == 0)
        return call.refuse(place, "{s} has no unit. Each side needs at least one", .{side});
    const size = records.units.offset + members.items.len * records.units.size - layout.position_start;
    if (members.items.len > fielding.most_units or size > layout.max_position_bytes)
        return call.refuse(
            place,
            "with those that can be summoned there are {d}, which is too many",
            .{members.items.len},
        );
    const ids = try call.memory().alloc(Text, members.items.len);
    for (ids, members.items, 0..) |*id, member, index| {
        for (ids[0..index]) |earlier| if (names.same(try names.plain(earlier), try names.plain(member.id)))
            return call.refuse(place, "two units have the id '{s}'", .{member.id});
        id.*, stage.setup().sides[index] = .{ member.id, member.side };
    }
    stage.setup().unit_count, stage.setup().position_bytes = .{ @intCast(ids.len), @intCast(size) };
    stage.members = members.items;
    try stage.lists.put(call.memory(), "unit", ids);
}

/// Some lists, such as one of attacks, hold only what the units bring, in the order that they bring it.
fn mergeLists(fielding: Fielding, stage: *Stage, recruits: []const cast.Recruit, place: Text) Error!void {
    for (recruits[0].entry.lists, 0..) |list, index| {
        var merged: std.StringArrayHashMapUnmanaged(void) = .empty;
        var most: usize = layout.most_things;
        for (recruits) |recruit| for (recruit.entry.lists[index].items) |name| try merged.put(call.memory(), name, {});
        for (fielding.links) |link| if (link.length > 0 and names.same(link.list, list.name)) {
            most = @min(most, link.length);
        };
        if (merged.count() > most)
            return call.refuse(place, "a fight has room for {d} different {s}s", .{ most, list.name });
        try stage.lists.put(call.memory(), list.name, merged.keys());
    }
}

/// Each entry of a table in the setup may have a name, which is no field of it.
fn nameEntries(fielding: Fielding, stage: *Stage, keys: *json.Table, place: Text) Error!void {
    for (fielding.setup_keys) |field| {
        if (field.kind != .record or field.count_at == null) continue;
        const inner = try call.within(place, field.name);
        const entries = if (json.get(keys.*, field.name)) |value|
            try json.list(value, 0, field.length, inner)
        else
            &.{};
        const found = try call.memory().alloc(Text, entries.len);
        var nameless = json.newList();
        for (found, entries, 0..) |*name, entry, index| {
            var own = try json.keyed(entry, try call.item(inner, index));
            name.* = try cast.label(own, "name", try call.item(inner, index));
            const singular = field.name[0 .. field.name.len - @intFromBool(std.mem.endsWith(u8, field.name, "s"))];
            if (name.len == 0) name.* = try call.text("{s} {d}", .{ singular, index + 1 });
            if (names.has(found[0..index], name.*)) return call.refuseWith(inner, "two have the same name");
            _ = own.orderedRemove("name");
            try nameless.append(.{ .object = own });
        }
        try keys.put(field.name, .{ .array = nameless });
        try stage.lists.put(call.memory(), field.name, found);
    }
}

fn install(
    fielding: Fielding,
    stage: Stage,
    state: []u8,
    recruit: cast.Recruit,
    own: usize,
    companions: usize,
) Error!void {
    const size = cast.pieceSize(fielding);
    for (0..1 + recruit.entry.companions.len) |rank| {
        const index = if (rank == 0) own else companions + rank - 1;
        const piece = recruit.pieces[rank * size ..][0..size];
        const before = try call.copy(piece);
        for (fielding.links) |link| {
            if (link.length > 0) {
                try rekey(stage, recruit.entry, link.list, before[link.at..][0 .. 2 * link.length], piece[link.at..]);
            } else if (std.math.cast(usize, records.short(piece, link.at))) |local| {
                const unit = if (local == 0) own else companions + local - 1;
                const is_unit = names.same(link.list, "unit");
                records.setShort(
                    piece,
                    link.at,
                    if (is_unit) unit else renumbered(stage, recruit.entry, link.list, local),
                );
            }
        }
        const unit: *align(1) layout.CoreUnit = @ptrCast(piece.ptr);
        unit.* = .{ .id = @intCast(index), .side = recruit.side };
        @memcpy(
            state[records.units.offset + index * records.units.size ..][0..records.units.size],
            piece[0..records.units.size],
        );
        var start = records.units.size;
        for (fielding.arrays) |array| {
            @memcpy(stage.bytes[array.offset + index * array.size ..][0..array.size], piece[start..][0..array.size]);
            start += array.size;
        }
        records.setShort(
            stage.bytes,
            fielding.companion_of_at + 2 * index,
            if (rank == 0) -1 else @as(i64, @intCast(own)),
        );
    }
}

fn ownList(entry: manifest.Entry, name: Text) []const Text {
    for (entry.lists) |list| if (names.same(list.name, name)) return list.items;
    unreachable;
}

fn renumbered(stage: Stage, entry: manifest.Entry, list: Text, local: usize) usize {
    return names.place(stage.lists.get(list).?, ownList(entry, list)[local]).?;
}

/// Its last item is taken to be blank, as it is unless one unit fills the whole list.
fn rekey(stage: Stage, entry: manifest.Entry, list: Text, old: Text, new: []u8) Error!void {
    const count = ownList(entry, list).len;
    for (0..count) |local| records.setShort(new, 2 * local, records.short(old, old.len - 2));
    for (0..count) |local|
        records.setShort(new, 2 * renumbered(stage, entry, list, local), records.short(old, 2 * local));
}

/// In a game whose scenarios just set fields. A table's first entry stands in for one that is missing or banned.
fn fillByName(
    fielding: Fielding,
    stage: Stage,
    state: []u8,
    recruit: cast.Recruit,
    index: usize,
    place: Text,
) Error!void {
    const unit = state[records.units.offset + index * records.units.size ..];
    const reader: records.Reader = .{ .lists = stage.lists, .whole = false };
    for (fielding.unit_keys) |field| {
        if (json.get(recruit.keys, field.name)) |value|
            try reader.loadField(field, unit, value, try call.within(place, field.name));
        for (0..if (names.has(fielding.stocked, field.refers_to)) @max(1, field.length) else 0) |slot| {
            const held = records.short(unit, field.offset + 2 * slot);
            const entries = stage.lists.get(field.refers_to).?;
            if (held < 0 or names.has(fielding.banned[recruit.side], entries[@intCast(held)]))
                records.setShort(unit, field.offset + 2 * slot, 0);
        }
    }
}

fn arrange(stage: Stage, state: []u8, place: Text) Error!void {
    const fault = try rules.run(rules.game_arrange, .{ rules.address(state.ptr), rules.address(stage.bytes.ptr) });
    if (fault != layout.sound) return call.refuseWith(place, try records.named(game.faults, fault));
    const size: usize = @intCast(stage.setup().position_bytes);
    @memset(&stage.setup().opening, 0);
    @memcpy(std.mem.asBytes(&stage.setup().opening)[0..size], state[layout.position_start..][0..size]);
}

/// With all that Python needs to build the same scenario.
fn asSaved(
    fielding: Fielding,
    stage: Stage,
    given: json.Table,
    recruits: []const cast.Recruit,
    rows: ?Text,
) Error!json.Table {
    var saved = try json.withoutNulls(try json.keyed(.{ .object = given }, ""));
    var units = json.newList();
    for (stages.remarks) |key| _ = saved.orderedRemove(key);
    for (recruits) |recruit| try units.append(.{ .object = recruit.keys });
    try saved.put("units", .{ .array = units });
    try saved.put("name", try json.of("saved"));
    try saved.put("game", try json.of(game.name));
    if (rows) |text| try saved.put("map", try json.of(text));
    for (fielding.fixed) |key| if (stage.saved.get(key)) |value| try saved.put(key, value);
    return saved;
}

/// A null was read as a key left out, which Python would not do.
fn asGiven(given: json.Table) Error!json.Table {
    const saved = try json.withoutNulls(given);
    for ((saved.get("units") orelse return saved).array.items) |*unit| unit.object = try json.withoutNulls(unit.object);
    return saved;
}
