FROM python:3.13-slim

WORKDIR /source
COPY . .
RUN pip install --no-cache-dir --constraint tested-versions.txt .
RUN mkdir -m 700 /data && chown 1000:1000 /data

USER 1000:1000
ENV TABLESIDE_DATA_DIR=/data TABLESIDE_IN_CONTAINER=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "from http.client import HTTPConnection; \
server = HTTPConnection('127.0.0.1', 8000); server.request('GET', '/healthz'); \
assert server.getresponse().status == 200"]
ENTRYPOINT ["tableside"]
CMD ["--host", "0.0.0.0", "--port", "8000"]
