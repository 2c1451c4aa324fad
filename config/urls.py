from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.urls import include, path, re_path

from config import views
from config.guards import refuse

urlpatterns = [
    path("healthz", views.healthz),
]

# Channels would log the path of a socket that has no route.
sockets = AuthMiddlewareStack(URLRouter([re_path("", refuse)]))
