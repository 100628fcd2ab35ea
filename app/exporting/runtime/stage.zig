//! A scenario that is ready for fights, and the latest few of those.

const std = @import("std");
const call = @import("call.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const lineup = @import("lineup.zig");
const manifest = @import("manifest.zig");
const names = @import("names.zig");
const records = @import("records.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Text = call.Text;
const game = manifest.game;

/// A scenario's keys that bear on no fight.
pub const remarks = [_]Text{ "name", "description", "claims", "map_image", "format", "game" };

pub const Stage = struct {
    bytes: []align(16) u8,
    /// As a saved fight of this `format` has it.
    saved: json.Table,
    format: i64,
    members: []const manifest.Member,
    lists: records.Lists,
    plain: []align(16) u8,
    bots: []const manifest.Bot,

    pub fn of(scenario: manifest.Scenario) Error!Stage {
        var stage: Stage = .{
            .bytes = try scenario.setup.inflated(),
            .saved = (try json.parse(scenario.saved)).object,
            .format = scenario.format,
            .members = scenario.members,
            .lists = .empty,
            .plain = try scenario.plain.inflated(),
            .bots = scenario.bots,
        };
        for (scenario.lists) |list| try stage.lists.put(call.memory(), list.name, list.items);
        stage.setup().entry = rules.address(&rules.entry);
        return stage;
    }

    pub fn setup(stage: Stage) *layout.CoreSetup {
        return @ptrCast(stage.bytes.ptr);
    }

    pub fn ids(stage: Stage) []const Text {
        return stage.lists.get("unit").?;
    }
};

pub fn exported(name: ?json.Value, field: Text) Error!manifest.Scenario {
    var known: [game.scenarios.len]Text = undefined;
    for (&known, game.scenarios) |*each, scenario| each.* = scenario.name;
    return game.scenarios[try json.pick(name orelse return game.scenarios[0], &known, "scenario", field)];
}

pub const Stages = struct {
    const Kept = struct { arena: std.heap.ArenaAllocator, text: Text, format: ?i64, stage: Stage };
    /// The latest used is first.
    kept: [8]?Kept = @splat(null),

    pub fn deinit(stages: *Stages) void {
        for (stages.kept) |each| if (each) |kept| kept.arena.deinit();
    }

    pub fn ofExported(stages: *Stages, scenario: manifest.Scenario) Error!Stage {
        return stages.ofText(scenario.saved, scenario.format, "");
    }

    /// `format` is that of the saved fight that holds these keys, if one does.
    pub fn ofKeys(stages: *Stages, keys: json.Table, format: ?i64, field: Text) Error!Stage {
        return stages.ofText(try json.written(.{ .object = keys }), format, field);
    }

    fn ofText(stages: *Stages, text: Text, format: ?i64, field: Text) Error!Stage {
        const place = for (stages.kept, 0..) |each, index| {
            if (each != null and each.?.format == format and names.same(each.?.text, text)) break index;
        } else last: {
            const made = try keep(text, format, field);
            if (stages.kept[stages.kept.len - 1]) |oldest| oldest.arena.deinit();
            stages.kept[stages.kept.len - 1] = made;
            break :last stages.kept.len - 1;
        };
        std.mem.rotate(?Kept, stages.kept[0 .. place + 1], place);
        return stages.kept[0].?.stage;
    }

    /// It is built in memory of its own, which outlasts the call.
    fn keep(text: Text, format: ?i64, field: Text) Error!Kept {
        var own: std.heap.ArenaAllocator = .init(std.heap.page_allocator);
        std.mem.swap(std.heap.ArenaAllocator, &own, &call.current.arena);
        const kept_text = call.copy(text);
        const built = if (kept_text) |copied| build(copied, format, field) else |problem| problem;
        std.mem.swap(std.heap.ArenaAllocator, &own, &call.current.arena);
        errdefer own.deinit();
        const stage = built catch |problem| {
            call.current.message = try call.copy(call.current.message);
            call.current.field = try call.copy(call.current.field);
            return problem;
        };
        return .{ .arena = own, .text = try kept_text, .format = format, .stage = stage };
    }
};

fn build(text: Text, format: ?i64, field: Text) Error!Stage {
    const keys = (try json.parse(text)).object;
    for (game.scenarios) |scenario| {
        if (format != null and format != scenario.format) continue;
        if (try json.equal(try bare(keys), try bare((try json.parse(scenario.saved)).object))) {
            var stage = try Stage.of(scenario);
            stage.saved = if (format == null) stage.saved else keys;
            return stage;
        }
    }
    return lineup.compose(keys, format, field);
}

fn bare(keys: json.Table) Error!json.Value {
    var rest = try keys.clone();
    for (remarks) |key| _ = rest.orderedRemove(key);
    return .{ .object = rest };
}
