//! Hands the compiled bots what they play with.

const std = @import("std");
const call = @import("call.zig");
const decisions = @import("decisions.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const manifest = @import("manifest.zig");
const names = @import("names.zig");
const rules = @import("rules.zig");
const Error = call.Error;
const Fight = @import("fight.zig").Fight;
const Text = call.Text;
const game = manifest.game;

const longest_think = 600_000;

/// Each policy's floats, once it has been used.
pub const Policies = struct {
    arena: std.heap.ArenaAllocator = .init(std.heap.page_allocator),
    unpacked: [game.policies.len]?[2][]const u8 = @splat(null),

    fn floatsOf(policies: *Policies, index: usize) Error![2][]const u8 {
        if (game.policies.len == 0) unreachable;
        const policy = game.policies[index];
        if (policies.unpacked[index] == null)
            policies.unpacked[index] = .{ try policies.unpack(policy.weights), try policies.unpack(policy.critic) };
        return policies.unpacked[index].?;
    }

    fn unpack(policies: *Policies, blob: manifest.Blob) Error![]const u8 {
        const planes = try blob.inflated();
        const floats = try policies.arena.allocator().alignedAlloc(u8, .@"64", blob.size);
        for (floats, 0..) |*byte, index| byte.* = planes[index % 4 * (blob.size / 4) + index / 4];
        return floats;
    }
};

pub const Advice = struct { choice: usize, preferences: []const f32 };

pub const Bot = struct {
    about: manifest.Bot,
    seconds: f64,
    policies: *Policies,

    /// `request` may say that it uses `exploits`, and limit its thinking to `think_ms`.
    pub fn named(fight: Fight, policies: *Policies, level: json.Value, request: json.Table, field: Text) Error!Bot {
        const exploits = try json.flag(request, "exploits");
        var known: std.StringArrayHashMapUnmanaged(manifest.Bot) = .empty;
        for (fight.stage.bots) |each| if (each.exploits == exploits) try known.put(call.memory(), each.name, each);
        const most = if (json.get(request, "think_ms")) |given|
            try json.whole(given, 1, longest_think, "think_ms")
        else
            0;
        const about = known.values()[try json.pick(level, known.keys(), "level", field)];
        return .{ .about = about, .seconds = @as(f64, @floatFromInt(most)) / 1000, .policies = policies };
    }

    pub fn advise(bot: Bot, fight: Fight, barred: []const bool) Error!Advice {
        const shunned, const preferences = .{ try call.zeros(bool, barred.len), try call.zeros(f32, barred.len) };
        const avoided = bot.about.shunned[@intCast((fight.state.round + fight.state.actor) & 1)];
        for (shunned, fight.menu(), 0..) |*is_shunned, choice, place| {
            const verb = game.verbs[@intCast(choice.verb)];
            const thing = if (verb.things.len > 0 and avoided.len > 0) (try decisions.at(fight, place)).thing else null;
            is_shunned.* = names.has(avoided, verb.name) or names.has(avoided, thing orelse "");
        }
        const arrays = .{ rules.address(barred.ptr), rules.address(shunned.ptr), rules.address(preferences.ptr) };
        const choice = try rules.run(rules.bot_decide, try bot.seated(fight, bot.about.policy) ++ arrays);
        return .{ .choice = @intCast(choice), .preferences = preferences };
    }

    pub fn chanceOfWinning(bot: Bot, fight: Fight) Error!f64 {
        var chance: f64 = 0;
        _ = try rules.run(rules.bot_chance, try bot.seated(fight, bot.about.judge) ++ .{rules.address(&chance)});
        return chance;
    }

    /// Its player alone plays whole fights from the seeds 0, 1 and so on. Returns how many decisions it made.
    pub fn race(bot: Bot, fight: Fight, fights: i64) Error!i64 {
        return rules.run(rules.bot_race, try bot.seated(fight, bot.about.policy) ++ .{fights});
    }

    /// The addresses of the state, and of the bot as compiled code reads it.
    fn seated(bot: Bot, fight: Fight, policy: ?usize) Error!struct { i64, i64 } {
        _ = call.current.work.reset(.retain_capacity);
        const record, const reals = .{ &(try call.zeros(layout.Bot, 1))[0], &(try call.zeros(Reals, 1))[0] };
        reals.lapse, reals.sharpness, reals.seconds = .{ bot.about.lapse, bot.about.sharpness, bot.seconds };
        record.reals, record.simulations = .{ rules.address(reals), bot.about.simulations };
        record.lines, record.line_bytes = .{ rules.address(fight.stage.plain.ptr), @intCast(fight.stage.plain.len) };
        record.is_level, record.presses = .{ @intFromBool(bot.about.is_level), @intFromBool(bot.about.presses) };
        record.method = @intFromEnum(if (bot.about.is_random) layout.Method.random else layout.Method.tactic);
        if (game.policies.len > 0) if (policy) |index| {
            const about, const floats = .{ game.policies[index], try bot.policies.floatsOf(index) };
            record.method = @intFromEnum(if (about.sees_entities) layout.Method.entities else layout.Method.network);
            record.width, reals.lead_weight = .{ about.width, about.lead_weight };
            record.has_chance = @intFromBool(about.chance.len > 0);
            record.weights, record.weight_bytes = .{ rules.address(floats[0].ptr), @intCast(floats[0].len) };
            record.critic, record.critic_bytes = .{ rules.address(floats[1].ptr), @intCast(floats[1].len) };
            @memcpy(reals.chance[0..about.chance.len], about.chance);
        };
        return .{ rules.address(fight.state), rules.address(record) };
    }
};

/// In the order of `bot_program.py`. A record has no field that holds a double.
const Reals = extern struct { lapse: f64, sharpness: f64, seconds: f64, lead_weight: f64, chance: [layout.signs]f64 };
