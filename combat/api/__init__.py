from ninja import NinjaAPI

api = NinjaAPI(title="Six Seconds")
