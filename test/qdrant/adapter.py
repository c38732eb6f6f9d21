"""The part of Qdrant's REST API that Kindex uses, over Qdrant's own embedded engine.

Usage: adapter.py STORAGE_FOLDER. Prints its port, and ends when its standard input closes.
"""

import json
import os
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import qdrant_edge as edge

STORAGE = Path(sys.argv[1])
COMPLETED = {"operation_id": 0, "status": "completed"}
collections = {}
one_at_a_time = threading.Lock()


class Refusal(Exception):
    def __init__(self, status, reason):
        self.status, self.reason = status, reason


class Collection:
    def __init__(self, name, params):
        self.folder, self.params, self.indexes = STORAGE / name, params, {}
        self.folder.mkdir(parents=True)
        params.setdefault("sparse_vectors", {})
        # The engine wants at least one vector from the start.
        unused = {"unused": edge.EdgeSparseVectorParams()}
        self.shard = edge.EdgeShard.create(str(self.folder), edge.EdgeConfig(sparse_vectors=unused, wal_enabled=False))
        for vector, config in list(params["vectors"].items()):
            self.add_vector({"dense": config}, vector)
        for vector, config in list(params["sparse_vectors"].items()):
            self.add_vector({"sparse": config}, vector)

    def info(self, _):
        return {"config": {"params": self.params}, "payload_schema": self.indexes}

    def add_vector(self, body, name):
        if dense := body.get("dense"):
            self.params["vectors"][name] = dense
            distance = getattr(edge.Distance, dense["distance"])
            datatype = getattr(edge.VectorStorageDatatype, dense.get("datatype", "float32").title())
            return self.update("create_dense_vector", name, dense["size"], distance, datatype=datatype)
        self.params["sparse_vectors"][name] = body["sparse"]
        modifier = edge.Modifier.Idf if body["sparse"].get("modifier") == "idf" else None
        return self.update("create_sparse_vector", name, modifier)

    def add_index(self, body):
        schema = body["field_schema"]
        kind = schema if isinstance(schema, str) else schema["type"]
        self.indexes[body["field_name"]] = {"data_type": kind}
        return self.update("create_field_index", body["field_name"], getattr(edge.PayloadSchemaType, kind.title()))

    def upsert(self, body):
        points = [
            edge.Point(point["id"], {name: vector_in(v) for name, v in point["vector"].items()}, point["payload"])
            for point in body["points"]
        ]
        return self.update("upsert_points", points)

    def set_payload(self, body):
        return self.update("set_payload", body["points"], body["payload"])

    def delete(self, body):
        return self.update("delete_points_by_filter", self.filter(body["filter"]))

    def count(self, body):
        return {"count": self.shard.count(edge.CountRequest(True, self.filter(body.get("filter"))))}

    def facet(self, body):
        request = edge.FacetRequest(body["key"], body.get("limit", 10), False, self.filter(body.get("filter")))
        return {"hits": [{"value": hit.value, "count": hit.count} for hit in self.shard.facet(request)]}

    def scroll(self, body):
        points, offset = self.shard.scroll(edge.ScrollRequest(offset=body.get("offset"), **self.reading(body, True)))
        return {"points": [point_out(point) for point in points], "next_page_offset": offset and str(offset)}

    def query_batch(self, body):
        return [{"points": [point_out(point) for point in self.query(search)]} for search in body["searches"]]

    def query(self, body):
        near = edge.Query.Nearest(vector_in(body["query"]), body["using"]) if "query" in body else None
        return self.shard.query(edge.QueryRequest(query=near, **self.reading(body, False)))

    def reading(self, body, with_payload):
        return {
            "limit": body.get("limit", 10),
            "filter": self.filter(body.get("filter")),
            "with_payload": body.get("with_payload", with_payload),
            "with_vector": body.get("with_vector", False),
        }

    def update(self, operation, *arguments, **options):
        self.shard.update(getattr(edge.UpdateOperation, operation)(*arguments, **options))
        return COMPLETED

    def filter(self, body):
        return body and edge.Filter(**{clause: [self.condition(c) for c in each] for clause, each in body.items()})

    def condition(self, body):
        if "has_id" in body:
            return edge.HasIdCondition(set(body["has_id"]))
        if "has_vector" in body:
            return edge.HasVectorCondition(body["has_vector"])
        if "key" not in body:
            return self.filter(body)
        if "strict_mode_config" in self.params and body["key"] not in self.indexes:
            raise Refusal(400, f'Bad request: Index required but not found for "{body["key"]}"')
        match = body["match"]
        return edge.FieldCondition(
            body["key"], match=edge.MatchAny(match["any"]) if "any" in match else edge.MatchValue(match["value"])
        )


def vector_in(vector):
    if isinstance(vector, list):
        return [float(value) for value in vector]
    if len(set(vector["indices"])) < len(vector["indices"]):
        raise Refusal(422, "Validation error in JSON body: [indices: must be unique]")
    return edge.SparseVector(vector["indices"], vector["values"])


def point_out(point):
    vectors = {
        name: vector if isinstance(vector, list) else {"indices": vector.indices, "values": vector.values}
        for name, vector in (point.vector or {}).items()
    }
    return {"id": str(point.id), "payload": point.payload, "vector": vectors}


ROUTES = {
    "GET ": Collection.info,
    "PUT /vectors/([^/]+)": Collection.add_vector,
    "PUT /index": Collection.add_index,
    "PUT /points": Collection.upsert,
    "POST /points/payload": Collection.set_payload,
    "POST /points/delete": Collection.delete,
    "POST /points/count": Collection.count,
    "POST /points/scroll": Collection.scroll,
    "POST /points/query/batch": Collection.query_batch,
    "POST /facet": Collection.facet,
}


def answer(method, path, body):
    if path == "/collections":
        return {"collections": [{"name": name} for name in collections]}
    name, rest = re.fullmatch(r"(?:/collections/([\w-]+))?(.*)", path).groups()
    if name and not rest and method == "PUT":
        if name in collections:
            raise Refusal(409, f"Wrong input: Collection `{name}` already exists!")
        collections[name] = Collection(name, body)
        return True
    if name and not rest and method == "DELETE":
        if dropped := collections.pop(name, None):
            dropped.shard.close()
            shutil.rmtree(dropped.folder)
        return dropped is not None
    for route, handle in ROUTES.items():
        if name and (match := re.fullmatch(route, f"{method} {rest}")):
            if name not in collections:
                raise Refusal(404, f"Not found: Collection `{name}` doesn't exist!")
            return handle(collections[name], body, *match.groups())
    raise Refusal(404, "")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        path = self.path.partition("?")[0]
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        try:
            with one_at_a_time:
                about = {"title": "qdrant - vector search engine", "version": "1.19.0"}
                status, reply = 200, about if path == "/" else {"result": answer(self.command, path, body)}
        except Refusal as refusal:
            status, reply = refusal.status, {"status": {"error": refusal.reason}}
        except Exception as error:
            status, reply = 400, {"status": {"error": f"Wrong input: {error}"}}
        data = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_PUT = do_POST = do_DELETE = respond

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
server.handle_error = lambda *_: None  # Tests drop connections on purpose.
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_port, flush=True)
sys.stdin.read()
os._exit(0)
