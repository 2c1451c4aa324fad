"""Made-up pictures, and giving one to a combatant."""

import io
import re

from PIL import Image


def picture(colour="teal", size=(300, 400), format="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, format, **options)
    return file.getvalue()


def upload(client, url, data=None):
    """Posts it to a portrait form, and gives the id under which it is then served."""
    answer = client.post(url, files={"picture": ("face.png", data or picture())})
    return re.search(r"portraits/([\w-]{36})/large", answer.text)[1]


def give_picture(game, name, data=None):
    return upload(game.server.gm, f"{game.gm_path}portrait/{game.who(name)['id']}/", data)
