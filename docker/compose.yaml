# Kono over plain HTTP on port 5525, for a home or an office. A container cannot find out its host's
# address, so put KONO_PUBLIC_URL=http://192.168.1.20:5525 in docker/.env, and run:
#   docker compose -f docker/compose.yaml up -d
name: kono

services:
  kono:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: kono
    pull_policy: build
    ports:
      - "5525:5525"
      # For the console over ssh, with KONO_SSH_PORT=5526 in docker/.env:
      # - "5526:5526"
    # Every setting in docker/.env reaches the server, so no later `up` can forget the password.
    env_file:
      - path: .env
        required: false
    environment:
      # These may also come from the shell.
      - KONO_PUBLIC_URL
      - KONO_PASSWORD
      - KONO_SSH_PORT
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
