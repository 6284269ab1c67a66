"""Seeds the database, and serves the project on a free loopback port."""

import json

from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application


class Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True


class Server(ThreadedWSGIServer):
    request_queue_size = 64


def main() -> None:
    application = get_wsgi_application()
    # Models cannot be imported until Django is set up.
    from shop import seed

    call_command("migrate", run_syncdb=True, verbosity=0)
    session = seed.create()
    server = Server(("127.0.0.1", 0), Handler)
    server.set_app(application)
    origin = f"http://127.0.0.1:{server.server_port}"
    print(json.dumps({"origin": origin, "session": session}), flush=True)
    server.serve_forever()


main()
