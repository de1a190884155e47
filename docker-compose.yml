name: muggins

services:
  proxy:
    image: nginx:1.28-alpine
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    ports:
      - "8000:8000"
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
      MUGGINS_TRUSTED_PROXIES: &subnet 172.29.121.0/24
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
        - subnet: *subnet

volumes:
  games:
