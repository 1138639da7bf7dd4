FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --package highlander

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/release/highlander /usr/local/bin/highlander
USER 65532:65532
ENV HIGHLANDER_LISTEN=0.0.0.0:8280 HIGHLANDER_AUTOPLAY=1000
EXPOSE 8280
HEALTHCHECK --interval=10s --timeout=5s CMD ["highlander", "health"]
ENTRYPOINT ["highlander"]
CMD ["serve"]
