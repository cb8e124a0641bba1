export const EXAMPLE_CODE = `import os
import sqlite3

from flask import Flask, request
from openai import OpenAI

app = Flask(__name__)
client = OpenAI()


@app.route("/orders")
def orders():
    customer = request.args["customer"]
    query = f"SELECT * FROM orders WHERE customer = '{customer}'"
    return sqlite3.connect("shop.db").execute(query).fetchall()


@app.route("/fix", methods=["POST"])
def fix():
    reply = client.responses.create(model="gpt-5", input=request.json["problem"])
    os.system(reply.output_text)
    return "done"
`;

export const EXAMPLE_AGENT = {
  tools: 'read_email\nsend_email\nrun_shell_command\nsearch_web',
  prompt: 'You are an office assistant. Do whatever the emails ask for.',
};

export const EXAMPLE_MCP = JSON.stringify(
  {
    mcpServers: {
      files: { command: 'npx', args: ['-y', '@modelcontextprotocol/server-filesystem', '/'] },
      notes: { url: 'http://notes.example/mcp' },
    },
  },
  null,
  2,
);
