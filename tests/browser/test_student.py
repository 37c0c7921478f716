"""The tests' own waiting. If it ends early, a test acts on the view before the one it asked for."""

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


def test_a_run_is_waited_for_even_if_a_busy_server_pauses_after_announcing_it(student):
    def relay(socket):
        server, waiting = socket.connect_to_server(), []

        def forward(frame):
            waiting.append(frame)
            if len(waiting) > 1:
                return
            socket.send(frame)
            if ForwardMsg.FromString(frame).HasField("new_session"):
                student.page.evaluate("new Promise((resolve) => setTimeout(resolve, 1500))")
            for late in waiting[1:]:
                socket.send(late)
            waiting.clear()

        server.on_message(forward)

    student.page.route_web_socket("**/stream", relay)
    student.open("/bayes_rule?problem=test").go("/bayes_rule")
    assert list(student.posterior) == ["Bag one", "Bag two"]
