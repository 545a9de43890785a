# Two targets: `full`, the default, and `sidecar`, which runs only the proxy. See docs/deploy.md.
#
# The steps that download read two optional secrets, which reach no layer: `network`, with
# NAME=VALUE lines for a mirror or a proxy, and `ca`, a file of certificates for those to name.

ARG BASE=python:3.11-slim-bookworm


FROM ${BASE} AS tools
ENV PATH=/opt/tools/bin:$PATH \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PIP_NO_CACHE_DIR=1 \
    PIP_ONLY_BINARY=:all:
RUN python3 -m venv /opt/tools && python3 -m venv --without-pip /opt/evalgap
COPY deploy/requirements-build.lock /locks/
RUN --mount=type=secret,id=network --mount=type=secret,id=ca \
    set -a; [ ! -f /run/secrets/network ] || . /run/secrets/network; \
    pip install --require-hashes --no-deps -r /locks/requirements-build.lock


FROM tools AS wheel
COPY . /source
RUN cd /source && hatchling build --target wheel --directory /wheel


FROM tools AS sidecar-build
COPY requirements-sidecar.lock /locks/
RUN --mount=type=secret,id=network --mount=type=secret,id=ca \
    set -a; [ ! -f /run/secrets/network ] || . /run/secrets/network; \
    pip --python /opt/evalgap install --require-hashes --no-deps -r /locks/requirements-sidecar.lock
COPY --from=wheel /wheel /wheel
RUN pip --python /opt/evalgap install --no-index --no-deps /wheel/*.whl
COPY --chmod=755 deploy/sidecar_evalgap.py /opt/evalgap/bin/evalgap


FROM tools AS full-build
COPY requirements.lock /locks/
RUN --mount=type=secret,id=network --mount=type=secret,id=ca \
    set -a; [ ! -f /run/secrets/network ] || . /run/secrets/network; \
    pip download --require-hashes --no-deps -r /locks/requirements.lock --dest /locked
# The lock also has the tools for development, so pyproject.toml picks among the checked files.
COPY pyproject.toml /locks/
RUN python3 -c "import sys, tomllib; \
print(*tomllib.load(sys.stdin.buffer)['project']['dependencies'], sep='\n')" \
        </locks/pyproject.toml >/locks/needed.txt \
    && pip --python /opt/evalgap install --no-index --find-links /locked -r /locks/needed.txt
COPY --from=wheel /wheel /wheel
RUN pip --python /opt/evalgap install --no-index /wheel/*.whl
# More of the hub's models to bake in, such as one for gate.multilingual_model.
ARG MODELS=""
RUN --mount=type=secret,id=network --mount=type=secret,id=ca \
    set -a; [ ! -f /run/secrets/network ] || . /run/secrets/network; \
    HF_HUB_CACHE=/opt/models /opt/evalgap/bin/python -c "import sys; \
from evalgap.judges.nlp.embeddings import locate; \
from evalgap.settings.sections import GateSettings; \
[locate(model, 'gate.model') for model in (GateSettings().model, *sys.argv[1:])]" $MODELS \
    && chmod -R a+rX /opt/models


FROM ${BASE} AS runtime
# The group is root's so that a platform which picks the user, as OpenShift does, can write here.
RUN useradd --uid 10001 --user-group --home-dir /tmp --no-create-home evalgap \
    && install -d -o 10001 -g 0 -m 0775 /var/lib/evalgap
ENV PATH=/opt/evalgap/bin:$PATH \
    HOME=/tmp \
    EVALGAP_DATA_DIR=/var/lib/evalgap \
    EVALGAP_HOST=0.0.0.0 \
    EVALGAP_ADMIN_HOST=0.0.0.0
LABEL org.opencontainers.image.title=evalgap
USER 10001:10001
WORKDIR /var/lib/evalgap
EXPOSE 8080 8081
ENTRYPOINT ["evalgap"]


FROM runtime AS sidecar
COPY --from=sidecar-build /opt/evalgap /opt/evalgap
CMD ["proxy"]


FROM runtime AS full
COPY --from=full-build /opt/models /opt/models
COPY --from=full-build /opt/evalgap /opt/evalgap
ENV HF_HUB_CACHE=/opt/models HF_HUB_OFFLINE=1
CMD ["serve"]
