name: muggins

services:
  proxy:
    image: nginx:1.28-alpine
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    ports:
      - "${MUGGINS_PUBLISH:-8000}:8000"
    networks:
      default:
        ipv4_address: 172.29.121.2
    depends_on:
      api:
        condition: service_healthy
    restart: unless-stopped

  api:
    build: .
    deploy:
      replicas: 2
    environment:
      MUGGINS_REDIS_URL: redis://redis:6379/0
      # nginx, and any proxy of yours in front of it. Not the whole network, since Docker can pass
      # strangers on from its gateway's address.
      MUGGINS_TRUSTED_PROXIES: 172.29.121.2,${MUGGINS_TRUSTED_PROXIES:-}
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7.4
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.121.0/24
          gateway: 172.29.121.1
          # The other containers start first, and must not take nginx's address.
          ip_range: 172.29.121.128/25

volumes:
  games:
