# Kono behind Caddy, which fetches and renews the certificate. The domain must point at this
# machine, and ports 80 and 443 must be open. Put KONO_DOMAIN=example.org in docker/.env, and run:
#   docker compose -f docker/compose.https.yaml up -d
name: kono

services:
  kono:
    extends:
      file: compose.yaml
      service: kono
    # Only Caddy reaches the server, so all of this private network may be trusted.
    ports: !reset []
    environment:
      - KONO_PUBLIC_URL=https://${KONO_DOMAIN:?Set KONO_DOMAIN in docker/.env to the name that friends will open}
      - KONO_TRUSTED_PROXY=172.30.55.0/24

  caddy:
    image: caddy:2
    command: caddy reverse-proxy --from ${KONO_DOMAIN} --to kono:5525
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.55.0/24

volumes:
  data:
  certificates:
