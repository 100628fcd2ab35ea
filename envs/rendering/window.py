"""Shows a fight to a person: in a window, or as text where there is no screen."""

import time
from contextlib import suppress
from typing import Any

from PIL import Image

from quintain.envs.rendering.picture import draw_picture
from quintain.envs.rendering.text import Drawable, draw_text


class Window:
    def __init__(self, title: str, pause: float) -> None:
        self._pause = pause
        self._root: Any = None
        with suppress(ImportError):  # some Pythons are built without Tk
            import tkinter

            with suppress(tkinter.TclError):
                self._root = tkinter.Tk()
                self._root.title(title)
                self._root.protocol("WM_DELETE_WINDOW", self.close)
                self._label = tkinter.Label(self._root, borderwidth=0)
                self._label.pack()

    def show(self, position: Drawable) -> None:
        if self._root is None:
            print(draw_text(position), end="\n\n")
            return
        from PIL import ImageTk

        self._picture = ImageTk.PhotoImage(Image.fromarray(draw_picture(position)), master=self._root)
        self._label.configure(image=self._picture)
        self._root.update()
        time.sleep(self._pause)

    def close(self) -> None:
        root, self._root = self._root, None
        if root is not None:
            root.destroy()
