# See "With Docker" in docs/hosting.md.
services:
  tableside:
    build: .
    init: true
    restart: unless-stopped
    environment:
      TABLESIDE_PUBLIC_URL: "http://${HOST_ADDRESS:?Put the address of this computer in the file .env, as in HOST_ADDRESS=192.168.1.20}:${HOST_PORT:-8000}"
    ports:
      - "${HOST_PORT:-8000}:8000"
    volumes:
      - data:/data

volumes:
  data:
    # Named here, so that the data is still found after this folder is renamed.
    name: tableside_data
