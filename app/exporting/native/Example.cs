// Plays one fight between two bots, and tells it. The class Quintain is all that a C# game needs.
using System;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

using var game = new Quintain();
var standing = game.Call("start", new() { ["seed"] = 1 });
for (var turn = 0; ; turn++)
{
    foreach (var happening in standing["events"].AsArray()) Console.WriteLine(happening["text"]);
    if (standing["result"] != null) break;
    // A bot plays the side that must decide, until the other must.
    var bots = new JsonObject { [(string)standing["side"]] = "hard" };
    var position = standing["position"].DeepClone();
    standing = game.Call("play-on", new() { ["position"] = position, ["bots"] = bots, ["seed"] = turn });
}
Console.WriteLine($"Result: {standing["result"]}");

sealed class Quintain : IDisposable
{
    const string Library = "{{ library }}";
    [DllImport(Library)] static extern IntPtr quintain_open();
    [DllImport(Library)] static extern void quintain_close(IntPtr game);
    [DllImport(Library)]
    static extern IntPtr quintain_call(IntPtr game, [MarshalAs(UnmanagedType.LPUTF8Str)] string request);

    IntPtr game = quintain_open();

    public JsonNode Call(string name, JsonObject request)
    {
        ObjectDisposedException.ThrowIf(game == IntPtr.Zero, this);
        request["call"] = name;
        var reply = JsonNode.Parse(Marshal.PtrToStringUTF8(quintain_call(game, request.ToJsonString())));
        return reply["result"] ?? throw new ArgumentException((string)reply["error"]["message"]);
    }

    public void Dispose()
    {
        quintain_close(game);
        game = IntPtr.Zero;
    }
}
