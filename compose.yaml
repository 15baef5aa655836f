# SCOREPAD_DOMAIN=scores.example.org docker compose up -d. See docs/hosting.md.
services:
  scorepad:
    build: .
    restart: unless-stopped
    environment:
      SCOREPAD_URL: https://${SCOREPAD_DOMAIN:?set it to the name of your site}
      SCOREPAD_INVITE: ${SCOREPAD_INVITE:-}
      # No port is published, so only Caddy reaches it, from one of Docker's private networks.
      SCOREPAD_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SCOREPAD_DOMAIN: ${SCOREPAD_DOMAIN}
      SCOREPAD_UPSTREAM: scorepad:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
