# cp .env.example .env, fill it in, write regreen.yml, then: docker compose up
name: regreen

x-service: &service
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck:
    test: ["CMD-SHELL", "curl --fail --silent --noproxy '*' http://127.0.0.1:$$PORT/healthz"]
    interval: 10s
    timeout: 5s
    start_period: 60s

x-config: &config
  type: bind
  source: ./regreen.yml
  target: /etc/regreen.yml
  read_only: true
  bind: { create_host_path: false }

services:
  proxy:
    <<: *service
    command: [proxy]
    user: regreen
    env_file: [{ path: proxy.env, required: false }]
    environment:
      PORT: "8081"
      REGREEN_PROXY_KEY: ${REGREEN_PROXY_KEY:?set it in .env}
      REGREEN_PROXY_KEY_PREVIOUS: ${REGREEN_PROXY_KEY_PREVIOUS:-}
      REGREEN_SIGNING_KEY: ${REGREEN_SIGNING_KEY:-}
      GITHUB_TOKEN: ${GITHUB_TOKEN:-}
      GITHUB_APP_ID: ${GITHUB_APP_ID:-}
      GITHUB_APP_PRIVATE_KEY: ${GITHUB_APP_PRIVATE_KEY:-}
      GITHUB_API_URL: ${GITHUB_API_URL:-}
      GITHUB_SERVER_URL: ${GITHUB_SERVER_URL:-}
    volumes: [*config, "proxy-data:/data"]
    tmpfs: ["/tmp:mode=1777,size=256m"]
    networks: [link, proxy-out]

  agent:
    <<: *service
    command: [agent]
    depends_on:
      proxy: { condition: service_healthy }
    # The launcher holds these. The agent and its jobs have none.
    cap_add:
      - SETUID # run the agent and each job under its own uid
      - SETGID
      - KILL # end a job's processes
      - CHOWN # hand a checkout to its job and back
      - DAC_OVERRIDE # measure and remove what a job wrote
      - FOWNER
      - NET_ADMIN # firewall rules by uid, in this container's own network
    env_file: [{ path: agent.env, required: false }]
    environment:
      # Jobs share this container's loopback, and their tests often want port 8080.
      PORT: "18080"
      REGREEN_PROXY_URL: http://proxy:8081
      REGREEN_PROXY_KEY: ${REGREEN_PROXY_KEY:?set it in .env}
      GITHUB_WEBHOOK_SECRET: ${GITHUB_WEBHOOK_SECRET:-}
      OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      REGREEN_MODEL: ${REGREEN_MODEL:-}
      REGISTRY_TOKEN: ${REGISTRY_TOKEN:-}
    ports: ["${REGREEN_LISTEN:-127.0.0.1:8080}:18080"]
    volumes: [*config, "agent-data:/data"]
    tmpfs: ["/tmp:mode=1777,size=2g,exec", "/var/tmp:mode=1777,size=256m"]
    shm_size: 1g
    networks: [link, agent-out]

networks:
  link: { internal: true }
  proxy-out: {}
  agent-out: {}

volumes:
  proxy-data: {}
  agent-data: {}
