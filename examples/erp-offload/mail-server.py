"""Simulates a mail server, and saves each attachment: mail-server.py PORT OUTPUT_DIRECTORY"""
import email, email.policy, pathlib, sys, threading
from aiosmtpd.controller import Controller


class MailHandler:
    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        for part in mail.walk():
            if name := part.get_filename():
                pathlib.Path(sys.argv[2], pathlib.Path(name).name).write_bytes(part.get_content())
        print("mail to", *envelope.rcpt_tos, "about", mail["Subject"])
        return "250 OK"


Controller(MailHandler(), "127.0.0.1", int(sys.argv[1]), server_hostname="localhost", ready_timeout=60).start()
threading.Event().wait()
