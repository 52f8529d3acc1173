"""Joins a club, accepts every challenge, and plays random moves. Needs the websockets package.

    python3 club_bot.py CLUB_LINK [KEY]

With the same KEY, a secret of 32 hexadecimal digits, it is the same player next time and goes on with its games.
"""
import asyncio
import json
import random
import secrets
import sys
import urllib.request

import websockets

base, club = sys.argv[1].rsplit("/c/", 1)
key = sys.argv[2] if len(sys.argv) > 2 else secrets.token_hex(16)
games = {}  # A task for each game, by its ID.


async def converse(request):
    """Opens a connection with a request, and yields each message with a function that sends."""
    async with websockets.connect(base.replace("http", "ws", 1) + "/ws") as socket:
        async def send(**message):
            await socket.send(json.dumps(message))

        await send(type="hello", key=key, name="Random", device="club_bot.py")
        await send(**request)
        async for text in socket:
            message = json.loads(text)
            # A stale move needs nothing: the newer state has come already.
            if message["type"] == "error" and message["code"] != "stale":
                sys.exit(message["message"])
            yield message, send


async def play(room):
    """A connection is in one room at a time, so each game has its own. Joining accepts a challenge."""
    side = answered = None
    async for message, send in converse({"type": "join", "room": room}):
        if message["type"] == "joined":
            side = message["side"]
        elif message["type"] == "state":
            if result := message["result"]:
                print(f"{result['winner'] or 'nobody'} wins: {result['reason']}", flush=True)
                return
            turn = "black" if message["position"].endswith("b") else "white"
            # An offer or a spectator brings a new state with the same rev.
            if turn == side and message["legal"] and message["rev"] != answered:
                answered = message["rev"]
                await send(type="move", move=random.choice(message["legal"]), rev=answered)


def take_up(game):
    if game["status"] != "over" and game["id"] not in games:
        games[game["id"]] = asyncio.create_task(play(game["room"]))


async def main():
    async for message, _ in converse({"type": "club_join", "club": club, "id": "join"}):
        if message.get("id") == "join":
            print(f"In {message['name']}, and waiting for challenges.", flush=True)
            # Those that came while it was away.
            request = urllib.request.Request(f"{base}/api/me/games?open=1", headers={"Kono-Player": key})
            for game in json.load(urllib.request.urlopen(request))["games"]:
                take_up(game)
        elif message["type"] == "game_update":
            take_up(message["game"])


asyncio.run(main())
