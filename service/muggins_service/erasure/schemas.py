from ..http import request_fields as f


class ForgetRequest(f.Request):
    name = f.name("One of the app's guests, in whatever clubs they played.", required=True)
