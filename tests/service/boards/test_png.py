"""board.png, decoded and looked at."""

from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image, ImageColor

from muggins_service.boards import png
from muggins_service.boards.routes import PNG_BOARDS
from tests.support.api import play_until, problem


def picture(player):
    response = player.api.send("GET", f"{player.path}/board.png")
    assert (response.status_code, response.headers["Content-Type"]) == (200, "image/png")
    return Image.open(BytesIO(response.content), formats=["PNG"]).convert("RGB")


@pytest.fixture
def renders(monkeypatch):
    """Hides the system's fonts from `local_client`, and lists whether each render wanted them."""
    wanted, render = [], png._render

    def without_system_fonts(options):
        wanted.append(not options["skip_system_fonts"])
        return render(options | {"skip_system_fonts": True})

    monkeypatch.setattr(png, "_render", without_system_fonts)
    png.png_of.cache_clear()
    return wanted


@pytest.mark.parametrize(("players", "target"), [(2, 121), (3, 61), (4, 121)])
def test_the_pegs_are_where_the_svg_has_them(api, players, target):
    seats = api.create(*"ABCD"[:players], rules={"target": target}, setup={"seed": "pixels"})
    empty = picture(seats[0])
    play_until(seats, lambda view: all(side["back_peg"] for side in view["sides"]))
    svg = fromstring(api.send("GET", f"{seats[0].path}/board.svg").content)
    image = picture(seats[0])
    assert image.size == (int(svg.get("width")), int(svg.get("height")))
    pegs = svg.findall(".//{*}circle[@class]")
    assert len(pegs) == (6 if players == 3 else 4)
    for peg in pegs:
        at = int(float(peg.get("cx"))), int(float(peg.get("cy")))
        assert image.getpixel(at) == ImageColor.getrgb(peg.get("fill")) != empty.getpixel(at)


@pytest.mark.parametrize(
    "name", ["Ann", "éñł", "ễợư", "Ζωή", "Юля", "דנה", "ليث", "कमल", "สมช", "ნიო"]
)
def test_names_are_drawn_without_system_fonts(api, local_client, renders, name):
    def drawn(letter):
        ann, _ = api.create(letter * 3, "Bob")
        image = Image.open(BytesIO(local_client.get(f"{ann.path}/board.png").data))
        return image.convert("RGB").crop((60, 10, 400, 60))

    first, last = drawn(name[0]), drawn(name[-1])
    red = ImageColor.getrgb("#c62828")
    assert all(red in {colour for _, colour in each.getcolors(9999)} for each in (first, last))
    # Letters that a font lacks are all drawn as the same box.
    assert first.tobytes() != last.tobytes()
    assert renders == [False, False]


def test_other_scripts_look_for_system_fonts_and_do_without(api, local_client, renders):
    ann, _ = api.create("李小龍", "Bob 🎉")
    assert local_client.get(f"{ann.path}/board.png").data.startswith(b"\x89PNG")
    assert renders == [True]


@pytest.mark.parametrize(
    "name",
    ["W" * 40, "Ǆ" * 40, "👨‍👩‍👧🂡李", "Z" + "\u0316" * 39, "\u0301", "\u202eليلى\u2069", "<&]]>"],
)
def test_any_name_leaves_the_rest_of_the_board_alone(api, name):
    odd, plain = (picture(api.create(each, "Bob")[0]) for each in (name, "Ann"))
    for image in (odd, plain):
        image.paste("black", (68, 18, 678, 62))
    assert odd.tobytes() == plain.tobytes()


def test_a_board_is_drawn_once_and_not_at_all_for_one_who_has_it(api, local_client, renders):
    path = f"{api.create('Ann', 'Bob')[0].path}/board.png"
    held = {"If-None-Match": api.send("GET", path).headers["ETag"]}
    assert local_client.get(path, headers=held).status_code == 304
    assert renders == []
    assert local_client.get(path).data == local_client.get(f"{path}?t=1").data
    assert len(renders) == 1


def test_an_address_gets_only_so_many_pictures(with_limits):
    game, greedy = with_limits.operator.create("Ann", "Bob")[0].path, with_limits.newcomer()
    for _ in range(PNG_BOARDS.rate.amount):
        assert greedy.send("GET", f"{game}/board.png").status_code == 200
    assert problem(greedy.send("GET", f"{game}/board.png")) == (429, "rate_limited")
    assert greedy.send("GET", f"{game}/board.svg").status_code == 200
    assert with_limits.newcomer().send("GET", f"{game}/board.png").status_code == 200
