//! The calls, which are the server's. Each is answered from its request alone.

const std = @import("std");
const board = @import("board.zig");
const bots = @import("bots.zig");
const call = @import("call.zig");
const cast = @import("cast.zig");
const decisions = @import("decisions.zig");
const faults = @import("faults.zig");
const fights = @import("fight.zig");
const json = @import("json.zig");
const layout = @import("layout.zig");
const names = @import("names.zig");
const odds = @import("odds.zig");
const openings = @import("openings.zig");
const playing = @import("playing.zig");
const positions = @import("positions.zig");
const stages = @import("stage.zig");
const Error = call.Error;
const Playing = playing.Playing;
const Table = json.Table;
const Text = call.Text;
const Value = json.Value;
const game = @import("manifest.zig").game;

const thinking = [_]Text{ "position", "exploits", "think_ms", "seed" };
const Answering = *const fn (*Service, Table) Error!Value;
const calls = [_]struct { Text, Answering, []const Text }{
    .{ "games", Service.games, &.{} },
    .{ "start", Service.start, &.{ "game", "scenario", "rules", "house_rules", "seed", "dice", "stock" } },
    .{ "legal", Service.legal, &.{"position"} },
    .{ "set", Service.set, &.{ "position", "changes" } },
    .{ "decide", Service.decide, &(thinking ++ .{ "level", "allowed" }) },
    .{ "apply", Service.apply, &.{ "position", "action", "dice", "stock", "took_seconds" } },
    .{ "odds", Service.weigh, &.{ "position", "action" } },
    .{
        "play-on",
        Service.playOn,
        &(thinking ++ .{ "bots", "people", "own_dice", "action", "record", "dice", "stock" }),
    },
};

pub const Service = struct {
    known: stages.Stages = .{},
    policies: bots.Policies = .{},

    pub fn deinit(service: *Service) void {
        service.known.deinit();
        service.policies.arena.deinit();
    }

    pub fn answer(service: *Service, name: Text, request: Table) Error!Value {
        if (names.same(name, "_race")) return service.race(request);
        if (game.has_board and std.mem.startsWith(u8, name, "_"))
            return board.answer(name, try service.fightIn(request), request);
        var known: [calls.len]Text = undefined;
        for (&known, calls) |*each, about| each.* = about[0];
        _, const answering, const keys = calls[try names.pick(name, &known, "call", "call")];
        try json.only(request, keys, "");
        return answering(service, request);
    }

    fn games(_: *Service, _: Table) Error!Value {
        var entry, var units = .{ (try json.parse(game.listing)).object, json.newList() };
        if (game.fielding) |fielding| for (if (fielding.unit_keys.len == 0) fielding.entries else &.{}) |each| {
            try units.append(try json.parse(each.keys));
        };
        try entry.put("units", .{ .array = units });
        return json.of(.{ .games = [_]Table{entry} });
    }

    fn start(service: *Service, request: Table) Error!Value {
        try positions.checkGame(json.get(request, "game"), "game");
        var state = try Playing.of(try openings.ofScenario(&service.known, request), request);
        try state.play(.restart, try fights.seedOf(json.get(request, "seed"), "seed"), try playing.diceIn(request));
        if (state.needed == null)
            if (try faults.faultIn(state.fight)) |fault| return call.refuseWith("scenario", fault);
        return state.reply(state.needed == null, false);
    }

    fn legal(service: *Service, request: Table) Error!Value {
        return (Playing{ .fight = try service.fightIn(request) }).reply(true, false);
    }

    fn set(service: *Service, request: Table) Error!Value {
        const fight = try positions.change(try service.fightIn(request), try json.need(request, "changes", ""));
        try fight.hold();
        return (Playing{ .fight = fight }).reply(true, false);
    }

    fn decide(service: *Service, request: Table) Error!Value {
        const fight = try service.fightIn(request);
        if (fight.isOver()) return call.refuseWith("position", "the fight is over, so there is nothing to decide");
        const barred = if (json.get(request, "allowed")) |allowed|
            try decisions.barredBy(
                fight,
                try json.list(allowed, 0, fight.state.scratchpad.menu.len, "allowed"),
                "allowed",
            )
        else
            try call.zeros(bool, fight.menu().len);
        const bot = try bots.Bot.named(
            fight,
            &service.policies,
            json.get(request, "level") orelse try json.of("normal"),
            request,
            "level",
        );
        try seedBots(fight, request);
        const advice = try bot.advise(fight, barred);
        const left = try call.memory().dupe(f32, advice.preferences);
        var alternatives = json.newList();
        while (alternatives.items.len < layout.most_alternatives and std.mem.max(f32, left) > 0) {
            const place = std.mem.indexOfMax(f32, left);
            var alternative = try json.of(try decisions.at(fight, place));
            try alternative.object.put("preference", .{ .float = left[place] });
            try alternatives.append(alternative);
            left[place] = 0;
        }
        return json.of(.{
            .decision = try decisions.at(fight, advice.choice),
            .alternatives = alternatives,
            .chance_of_winning = try bot.chanceOfWinning(fight),
            .defaults = json.newTable(),
        });
    }

    fn apply(service: *Service, request: Table) Error!Value {
        var state = try Playing.of(try service.fightIn(request), request);
        var choice = try decisions.choiceFor(state.fight, try json.need(request, "action", ""));
        if (json.get(request, "took_seconds")) |given| {
            const seconds = json.real(given) orelse return call.refuseWith("took_seconds", "expected a number");
            if (game.deadline > 0 and seconds > game.deadline) choice = state.fight.passingChoice();
        }
        try state.play(.step, @intCast(choice), try playing.diceIn(request));
        return state.reply(true, false);
    }

    fn weigh(service: *Service, request: Table) Error!Value {
        const fight = try service.fightIn(request);
        const choice = try decisions.choiceFor(fight, try json.need(request, "action", ""));
        return json.of(.{
            .decision = try decisions.at(fight, choice),
            .outcomes = try odds.of(fight, choice),
            .defaults = json.newTable(),
        });
    }

    fn playOn(service: *Service, request: Table) Error!Value {
        var state = try Playing.of(try service.fightIn(request), request);
        const fight, const levels = .{ state.fight, try json.table(try json.need(request, "bots", ""), "bots") };
        const own_dice: ?[]const i16 = if (try json.flag(request, "own_dice")) &.{} else null;
        var players = [_]?bots.Bot{ null, null };
        for (levels.keys(), levels.values()) |side, level|
            players[try names.pick(side, &cast.sides, "side", "bots")] = try bots.Bot.named(
                fight,
                &service.policies,
                level,
                request,
                try call.within("bots", side),
            );
        const is_person = try call.zeros(bool, fight.stage.members.len);
        if (json.get(request, "people")) |people| for (try json.list(people, 0, layout.battle_units, "people")) |id| {
            is_person[try json.pick(id, fight.stage.ids(), "unit", "people")] = true;
        };
        state.keeps_record = try json.flag(request, "record");
        if (json.get(request, "action")) |action| {
            try state.play(
                .step,
                @intCast(try decisions.choiceFor(fight, action)),
                try playing.diceIn(request) orelse own_dice,
            );
        } else if (json.get(request, "dice") != null) return call.refuseWith(
            "action",
            "dice go with the action that they were rolled for",
        );
        try seedBots(fight, request);
        while (!fight.isOver() and state.needed == null and !is_person[@intCast(fight.state.actor)]) {
            const bot = players[fight.actor().side] orelse break;
            if (state.steps.items.len >= layout.most_steps) return state.reply(true, true);
            const advice = try bot.advise(fight, try call.zeros(bool, fight.menu().len));
            try state.play(.step, @intCast(advice.choice), own_dice);
        }
        return state.reply(true, false);
    }

    /// Not public. The benchmark times the compiled loop with it, apart from reading and writing JSON.
    fn race(service: *Service, request: Table) Error!Value {
        const fight = try openings.ofScenario(&service.known, request);
        const bot = try bots.Bot.named(fight, &service.policies, try json.need(request, "level", ""), request, "level");
        return json.of(try bot.race(fight, try json.whole(try json.need(request, "fights", ""), 1, 1 << 30, "fights")));
    }

    fn fightIn(service: *Service, request: Table) Error!fights.Fight {
        const given = try json.table(try json.need(request, "position", ""), "position");
        try positions.checkGame(json.get(given, "game"), "position.game");
        const is_saved = given.contains("game_version") and given.contains("generator");
        const fight = try if (is_saved) positions.load(
            &service.known,
            given,
        ) else openings.ofWritten(&service.known, given);
        try fight.hold();
        return fight;
    }
};

fn seedBots(fight: fights.Fight, request: Table) Error!void {
    fight.state.scratchpad.agent_generator = try fights.generatorOf(try fights.seedOf(
        json.get(request, "seed"),
        "seed",
    ));
}
