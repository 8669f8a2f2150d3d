web: gunicorn --config python:dashboard.web.gunicorn_settings --workers 2 "dashboard.app:create_server()"
