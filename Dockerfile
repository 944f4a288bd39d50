FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --uid 1000 --create-home player \
    && mkdir -p /data/runs /share/cyoa-agent \
    && ln -s /roms /share/cyoa-agent/roms \
    && chown -R player /data

USER player
WORKDIR /data
ENV XDG_DATA_HOME=/share CYOA_HOST=0.0.0.0
VOLUME ["/roms", "/data"]
EXPOSE 8151
ENTRYPOINT ["cyoa"]
CMD ["play"]
