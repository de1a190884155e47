"""The unit of cost: a Flask route that does nothing but answer."""

from flask import Flask

app = Flask(__name__)


@app.get("/readyz")
def answer() -> dict[str, str]:
    return {"status": "ok"}
