FROM python:3.11-slim
COPY . /source
WORKDIR /source
RUN pip install --no-cache-dir --constraint requirements.txt .
RUN useradd --system scorepad && install -d -o scorepad -m 700 /data
USER scorepad
WORKDIR /data
ENV SCOREPAD_DATA=/data SCOREPAD_HOST=0.0.0.0
VOLUME /data
EXPOSE 8000
CMD ["scorepad", "serve"]
