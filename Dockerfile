# docs/hosting.md says how to build and run it.
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 --user-group --home-dir /data homestretch \
    && install -d -m 0700 -o homestretch -g homestretch /data

USER homestretch
WORKDIR /data
# Not DATABASE_URL, which the empty line in a copy of .env.example would undo.
ENV XDG_DATA_HOME=/data
VOLUME /data

ENTRYPOINT ["homestretch"]
CMD ["run"]
